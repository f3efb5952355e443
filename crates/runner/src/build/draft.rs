//! A student's file with the parts that do not compile cut out, and why each was.

use super::glue::{self, Fit};
use crate::source::{Edit, Item, Kind, Outline};
use crate::{Failure, Signature};
use grader_report::Status;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Draft {
    /// Every line that remains has its old number.
    pub text: String,
    /// Why a function cannot be called.
    pub problems: BTreeMap<String, Failure>,
    /// The verdict on a call that reaches a gap, by the gap's number.
    pub gaps: Vec<Failure>,
    pub is_unparsable: bool,
    /// Whether it was built with its functions wrapped, so that the solution can stand in for them.
    pub forwards: bool,
    /// The functions that the entry point no longer calls, and their gaps.
    pub uncalled: BTreeMap<String, usize>,
    /// The names that are gone, and why. An error about one of them is only a consequence.
    pub removed: BTreeMap<String, Failure>,
}

impl Draft {
    pub fn new(source: &str) -> Self {
        Self { text: source.into(), ..Self::default() }
    }

    pub fn glue(&self, functions: &[Signature]) -> String {
        glue::entry(functions, |function| self.uncalled.get(&function.name).copied())
    }

    /// The text to compile.
    pub fn plain(&self, functions: &[Signature]) -> String {
        self.text.clone() + &self.glue(functions)
    }

    /// The text to compile for the solution to stand in for the functions of these numbers.
    pub fn wrapped(&self, functions: &[Signature], numbers: &[usize], fit: Fit) -> String {
        glue::with_forwarding(&self.text, functions, numbers, fit) + &self.glue(functions)
    }

    /// Gives every function that has no problem yet this one.
    pub fn abandoned(mut self, functions: &[Signature], failure: &Failure) -> Self {
        for function in functions {
            self.problems.entry(function.name.clone()).or_insert_with(|| failure.clone());
        }
        self
    }

    /// Records a function's problem, unless it has one. Gives the gap that its callers reach.
    pub fn fail(&mut self, function: &str, failure: &Failure) -> usize {
        self.problems.entry(function.into()).or_insert_with(|| failure.clone());
        self.gap(Failure::new(Status::Blocked, format!("It calls `{function}`. Fix `{function}` first.")))
    }

    fn gap(&mut self, failure: Failure) -> usize {
        self.gaps.push(failure);
        self.gaps.len() - 1
    }

    /// The smallest cut that may mend an item. A function loses its body, so that its callers
    /// still compile, and only if that has not helped is it removed like any other item.
    pub fn cut(&mut self, outline: &Outline, functions: &[Signature], item: &Item, failure: &Failure) -> Edit {
        let is_item = |function: &&Signature| {
            outline.function(&function.name).is_some_and(|found| found.span == item.span)
                || item.is_named(&function.name) && outline.items.iter().any(|top| top.span == item.span)
        };
        let gap = match functions.iter().find(is_item) {
            Some(function) => self.fail(&function.name, failure),
            None => self.gap(Self::through(item, failure)),
        };
        match &item.body {
            Some(body) if item.kind == Kind::Function && !glue::is_gap_body(&self.text[body.clone()]) => {
                self.replace(body, &glue::gap_body(gap))
            }
            _ => self.remove(item, failure),
        }
    }

    pub fn remove(&mut self, item: &Item, failure: &Failure) -> Edit {
        for part in item.family().into_iter().filter(|_| item.kind != Kind::Methods) {
            if let Some(name) = &part.name {
                self.removed.entry(name.clone()).or_insert_with(|| Self::through(part, failure));
            }
        }
        // An empty list is a valid import wherever a path is.
        self.replace(&item.span, if item.kind == Kind::Import { "{}" } else { "" })
    }

    /// The verdict on code that needs a broken item.
    fn through(item: &Item, failure: &Failure) -> Failure {
        match (&item.name, failure.message.strip_prefix(DOES_NOT_COMPILE)) {
            (Some(name), Some(error)) => {
                Failure::new(failure.status, format!("It needs `{name}`, which does not compile:\n{error}"))
            }
            _ => failure.clone(),
        }
    }

    fn replace(&self, span: &Range<usize>, replacement: &str) -> Edit {
        (span.clone(), replacement.to_owned() + &"\n".repeat(self.text[span.clone()].matches('\n').count()))
    }
}

pub const DOES_NOT_COMPILE: &str = "It does not compile:\n";
