//! Which items lead to which, going by names.

use super::{Item, Kind, Outline};
use std::collections::{BTreeMap, BTreeSet};

/// For each of `functions`, those of them that it reaches, directly or through other items.
pub fn uses(source: &str, functions: &[String]) -> BTreeMap<String, BTreeSet<String>> {
    let graph = Graph::of(&Outline::of(source));
    let used_by = |function: &String| {
        let reached = graph.reached_from(function);
        (function.clone(), functions.iter().filter(|other| reached.contains(*other)).cloned().collect())
    };
    functions.iter().map(used_by).collect()
}

/// Each name that a file defines, and the names in its definition.
#[derive(Default)]
pub struct Graph(BTreeMap<String, BTreeSet<String>>);

impl Graph {
    pub fn of(outline: &Outline) -> Self {
        let mut graph = Self::default();
        outline.items.iter().for_each(|item| graph.add(item));
        graph
    }

    fn add(&mut self, item: &Item) {
        match item.kind {
            // Tests call everything, and may reuse the names of what they test.
            Kind::Module if item.is_conditional => {}
            Kind::Module | Kind::Use => item.children.iter().for_each(|child| self.add(child)),
            // Operators and traits call methods without naming them, so a type leads to all of its own.
            Kind::Methods => {
                self.link(item.name.clone(), &item.mentions);
                for method in &item.children {
                    self.link(method.name.as_ref().map(|name| format!(".{name}")), &method.mentions);
                }
            }
            _ => {
                self.link(item.name.clone(), &item.mentions);
                item.children.iter().for_each(|child| self.add(child));
                // Within its module, a function that is exported under another name goes by the original.
                if item.kind == Kind::Import {
                    self.link(item.mentions.first().cloned(), &item.name.iter().cloned().collect());
                }
            }
        }
    }

    fn link(&mut self, from: Option<String>, to: &BTreeSet<String>) {
        if let Some(from) = from {
            self.0.entry(from).or_default().extend(to.iter().cloned());
        }
    }

    /// It holds `start` only if that is recursive.
    pub fn reached_from(&self, start: &str) -> BTreeSet<String> {
        self.reached_before(start, &[])
    }

    /// The same, without going on from any of `stops`.
    pub fn reached_before(&self, start: &str, stops: &[String]) -> BTreeSet<String> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(name) = pending.pop() {
            for next in self.0.get(name).into_iter().flatten() {
                if reached.insert(next.clone()) && !stops.contains(next) {
                    pending.push(next);
                }
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn used_by_a(source: &str) -> Vec<String> {
        uses(source, &["a", "b", "c"].map(String::from))["a"].iter().cloned().collect()
    }

    #[test]
    fn calls_are_followed_through_helpers_methods_and_macros() {
        assert_eq!(used_by_a("fn a() { h() } fn h() { x.map(b) } fn b() { crate::c() }"), ["b", "c"]);
        assert_eq!(used_by_a("fn a() { x.go() } impl X { fn go(&self) { b() } }"), ["b"]);
        assert_eq!(used_by_a("macro_rules! m { () => { c() } } fn a() { m!() }"), ["c"]);
    }

    #[test]
    fn variables_methods_comments_and_tests_are_not_calls() {
        let source = "fn a(b: f64) { let c = b; text.b(c) /* b() */ } #[cfg(test)] mod t { fn a() { b() } }";
        assert!(used_by_a(source).is_empty());
    }

    #[test]
    fn a_missing_brace_hides_no_other_function() {
        assert_eq!(used_by_a("fn c() { if x {\n}\npub fn a() {\n b() }\n"), ["b"]);
    }
}
