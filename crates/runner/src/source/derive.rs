//! Files made from a solution: its starter, and its variants.

use super::{Edit, Graph, Item, Kind, Outline, SourceError, edited, signatures};
use std::collections::BTreeSet;

/// The solution without its bodies or anything private. Comments between items go too.
pub fn starter(solution: &str) -> Result<String, SourceError> {
    let functions = signatures(solution)?;
    let outline = Outline::of(solution);
    let is_asked =
        |item: &Item| item.kind == Kind::Function && functions.iter().any(|function| item.is_named(&function.name));
    let shown = |item: &Item| match &item.body {
        Some(body) if is_asked(item) => Some(format!("{}{{\n    todo!()\n}}", &solution[item.span.start..body.start])),
        _ if item.is_public && item.kind != Kind::Use => Some(solution[item.span.clone()].into()),
        _ => None,
    };
    let mut needed: BTreeSet<String> = outline
        .items
        .iter()
        .filter_map(shown)
        .flat_map(|text| Outline::of(&text).items)
        .flat_map(|item| item.mentions)
        .collect();
    let is_alias = |item: &Item| solution[item.head..].starts_with("type ");
    let graph = Graph::of(&outline);
    for alias in outline.items.iter().filter(|item| is_alias(item)).filter_map(|item| item.name.as_ref()) {
        if needed.contains(alias) {
            needed.extend(graph.reached_from(alias));
        }
    }
    let (mut header, mut imports, mut items) = (String::new(), String::new(), Vec::new());
    for item in &outline.items {
        let text = &solution[item.span.clone()];
        if ["//!", "/*!", "#!"].iter().any(|start| text.starts_with(start)) {
            header += &format!("{}\n", text.trim_end());
        } else if item.kind == Kind::Use {
            imports.extend(
                item.children
                    .iter()
                    .filter_map(|import| needed_part(solution, import, &needed))
                    .map(|path| format!("use {path};\n")),
            );
        } else if is_alias(item) && item.name.as_ref().is_some_and(|name| needed.contains(name)) {
            items.push(format!("{text}\n"));
        } else {
            items.extend(shown(item).map(|text| text + "\n"));
        }
    }
    let allowance = "// Parameters are unused until their function is written.\n#![allow(unused_variables)]\n".into();
    let parts = [header, allowance, imports].into_iter().chain(items);
    Ok(parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"))
}

/// The import without the names that only the solution's bodies use, which would be hints.
fn needed_part(source: &str, import: &Item, needed: &BTreeSet<String>) -> Option<String> {
    let text = &source[import.span.clone()];
    let Some((prefix, _)) = text.split_once('{') else {
        return import.name.as_ref().is_none_or(|name| needed.contains(name) || name == "self").then(|| text.into());
    };
    let kept: Vec<_> = import.children.iter().filter_map(|child| needed_part(source, child, needed)).collect();
    match &kept[..] {
        [] => None,
        [only] if !only.starts_with("self") => Some(format!("{prefix}{only}")),
        _ => Some(format!("{prefix}{{{}}}", kept.join(", "))),
    }
}

/// The solution with `patch`'s items in place of those of the same name, and its others added.
/// Also the public functions that this changes, themselves or through private items.
pub fn overlay(solution: &str, patch: &str) -> Result<(String, Vec<String>), SourceError> {
    syn::parse_file(patch)?;
    let (base, changes) = (Outline::of(solution), Outline::of(patch));
    let imported: BTreeSet<&String> =
        base.all().filter(|item| item.kind == Kind::Import).filter_map(|item| item.name.as_ref()).collect();
    let (mut edits, mut added, mut replaced) = (Vec::new(), String::new(), BTreeSet::new());
    for item in &changes.items {
        let text = &patch[item.span.clone()];
        let twin = item
            .name
            .as_ref()
            .filter(|_| item.kind != Kind::Methods)
            .and_then(|name| base.items.iter().find(|old| old.kind == item.kind && old.is_named(name)));
        if let Some(old) = twin {
            let visibility = if old.is_public && !item.is_public { "pub " } else { "" };
            edits.push((
                old.span.clone(),
                format!("{}{visibility}{}", &patch[item.span.start..item.head], &patch[item.head..item.span.end]),
            ));
            replaced.extend(old.name.clone());
        } else if item.kind == Kind::Use {
            let repeated = item
                .family()
                .into_iter()
                .filter(|import| import.name.as_ref().is_some_and(|name| imported.contains(name)));
            let edits: Vec<Edit> = repeated
                .map(|import| (import.span.start - item.span.start..import.span.end - item.span.start, "{}".into()))
                .collect();
            added += &format!("\n{}\n", edited(text, edits));
        } else if !["//!", "/*!", "#!"].iter().any(|start| text.starts_with(start)) {
            added += &format!("\n{text}\n");
        }
    }
    let text = edited(solution, edits) + &added;
    let public: Vec<String> = base
        .items
        .iter()
        .filter(|item| item.kind == Kind::Function && item.is_public)
        .filter_map(|item| item.name.clone())
        .collect();
    let graph = Graph::of(&Outline::of(&text));
    let is_changed = |function: &&String| {
        replaced.contains(*function)
            || graph
                .reached_before(function, &public)
                .iter()
                .any(|name| replaced.contains(name) && !public.contains(name))
    };
    let changed = public.iter().filter(is_changed).cloned().collect();
    Ok((text, changed))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLUTION: &str = "//! Title.\n\nuse nalgebra::{DVector, SVD};\nuse std::iter;\n\n// A secret.\nconst STEP: f64 = 0.5;\n\n\
        /// Doc.\npub fn a(v: &DVector<f64>) -> f64 {\n    helper()\n}\n\npub fn b() -> f64 { a() }\n\nfn helper() -> f64 { STEP }\n";

    #[test]
    fn a_starter_keeps_docs_and_signatures_and_nothing_of_the_method() {
        let expected = "//! Title.\n\n// Parameters are unused until their function is written.\n#![allow(unused_variables)]\n\n\
            use nalgebra::DVector;\n\n/// Doc.\npub fn a(v: &DVector<f64>) -> f64 {\n    todo!()\n}\n\npub fn b() -> f64 {\n    todo!()\n}\n";
        assert_eq!(starter(SOLUTION).unwrap(), expected);
    }

    #[test]
    fn a_changed_helper_changes_its_users_but_not_their_callers() {
        let (text, changed) =
            overlay(SOLUTION, "//! Why.\nuse nalgebra::{DVector, QR};\nconst STEP: f64 = 2.0;").unwrap();
        assert_eq!(changed, ["a"]);
        assert!(text.contains("STEP: f64 = 2.0") && !text.contains("0.5") && text.contains("use nalgebra::{{}, QR};"));
    }
}
