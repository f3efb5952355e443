//! Building as much of a file as compiles, so that one mistake costs once.
//!
//! The file is first compiled as it stands. While that fails, the items that the errors point at
//! are cut out, and it is compiled again. Every verdict thus rests on a build that succeeded in
//! the end: if not even an empty file builds, the fault is the machine's.

use super::compiler::{Compiler, Outcome};
use super::diagnostic::{Diagnostic, ENDLESS_CONSTANT};
use super::draft::{DOES_NOT_COMPILE, Draft};
use super::glue::{self, Fit};
use super::{Build, Product};
use crate::error::{Error, Result};
use crate::source::{Edit, Graph, Item, Kind, Outline, edited};
use crate::{Failure, Signature};
use grader_report::Status;
use std::collections::{BTreeMap, BTreeSet};

const MOST_ROUNDS: usize = 40;
/// Nearly every file builds as it stands or after one cut. Later rounds do not try to wrap it too.
const WRAPPED_ROUNDS: usize = 2;
/// Of the build's time, the share that one function gets when it is compiled alone.
const SHARE_ALONE: f64 = 0.25;
/// How alike, from 0 to 1, a name must be to pass for a misspelling.
const SIMILAR: f64 = 0.7;

// The compiler's codes.
const NOT_FOUND: [&str; 3] = ["E0423", "E0425", "E0659"];
const UNRESOLVED: [&str; 5] = ["E0405", "E0412", "E0422", "E0425", "E0433"];
const PRIVATE: &str = "E0603";
const PRIVATE_EXPORT: &str = "E0364";

pub fn compile(compiler: &mut Compiler, build: &Build) -> Result<Product> {
    let mut salvage = Salvage { build, draft: Draft::new(build.source), first: None, stray: None };
    let mut has_searched = false;
    for round in 0..MOST_ROUNDS {
        let may_wrap = build.forwarding && round < WRAPPED_ROUNDS;
        let failure = match attempt(compiler, build.functions, &mut salvage.draft, may_wrap)? {
            Outcome::Built(library) => return Ok((salvage.draft, Some(library))),
            Outcome::Stopped(status) => build.limits.reached(status),
            Outcome::Rejected(_) if compiler.cpu_seconds_used > 3.0 * build.limits.build_seconds => break,
            Outcome::Rejected(errors) if salvage.mend(&errors) => continue,
            Outcome::Rejected(errors) => salvage.unplaced(&errors),
        };
        salvage.first = Some(failure.clone());
        if std::mem::replace(&mut has_searched, true) {
            break;
        }
        prove_machine_sound(compiler)?;
        salvage.search(compiler, &failure)?;
    }
    prove_machine_sound(compiler)?;
    let failure = salvage.first.unwrap_or_else(|| build.limits.reached(Status::BuildTimeLimit));
    Ok((salvage.draft.abandoned(build.functions, &failure), None))
}

/// Errors are taken only from the plain text, where they point at the student's own code.
fn attempt(compiler: &mut Compiler, functions: &[Signature], draft: &mut Draft, may_wrap: bool) -> Result<Outcome> {
    if may_wrap {
        let all = Vec::from_iter(0..functions.len());
        let outcome = compiler.compile(&draft.wrapped(functions, &all, Fit::Exact))?;
        draft.forwards = matches!(outcome, Outcome::Built(_));
        if !matches!(outcome, Outcome::Rejected(_)) {
            return Ok(outcome);
        }
    }
    compiler.compile(&draft.plain(functions))
}

fn prove_machine_sound(compiler: &mut Compiler) -> Result<()> {
    match compiler.compile(&format!("use nalgebra as _; {}", glue::entry(&[], |_| None)))? {
        Outcome::Built(_) => Ok(()),
        Outcome::Stopped(_) => {
            Err(Error::Machine("not even an empty file builds within the limits on building.".into()))
        }
        Outcome::Rejected(errors) => {
            let said = errors.first().map_or(&compiler.said, |error| &error.message);
            Err(Error::Machine(format!("not even an empty file builds: {said:.1000}")))
        }
    }
}

struct Salvage<'a> {
    build: &'a Build<'a>,
    draft: Draft,
    /// The verdict on all functions if nothing can be saved.
    first: Option<Failure>,
    /// The error in text that was cut out whole, and may have defined anything.
    stray: Option<Failure>,
}

/// A round's errors, by where they are.
#[derive(Default)]
struct Sorted<'a> {
    /// The first in each item, by the item's start.
    in_items: BTreeMap<usize, (&'a Item, &'a Diagnostic)>,
    /// The first in the generated call of each function, by its number.
    in_calls: BTreeMap<usize, &'a Diagnostic>,
}

impl Salvage<'_> {
    /// Changes the draft to be rid of these errors. Says whether it found a way.
    fn mend(&mut self, errors: &[Diagnostic]) -> bool {
        let outline = Outline::of(&self.draft.text);
        let before = (self.draft.text.clone(), self.draft.uncalled.len());
        if let Some(error) = errors.first() {
            self.first = self.first.take().or_else(|| Some(self.failure(error)));
        }
        // An error of one kind causes false ones of the kinds after it, so a round mends one kind.
        let sorted = self.sort(&outline, errors);
        let remedies =
            [Self::cut_unreadable, Self::cut_syntax_errors, Self::publish, Self::supply_missing, Self::cut_errors];
        for remedy in remedies {
            let edits = remedy(self, &outline, errors, &sorted);
            if !edits.is_empty() {
                self.draft.text = edited(&self.draft.text, edits);
                break;
            }
        }
        before != (self.draft.text.clone(), self.draft.uncalled.len())
    }

    fn sort<'a>(&self, outline: &'a Outline, errors: &'a [Diagnostic]) -> Sorted<'a> {
        let (mut sorted, glue) = (Sorted::default(), self.draft.glue(self.build.functions));
        for error in errors {
            let Some(&position) = error.positions(self.build.file_name).first() else { continue };
            if let Some(offset) = position.checked_sub(self.draft.text.len()) {
                let line = glue.bytes().take(offset).filter(|byte| *byte == b'\n').count();
                if let Some(number) =
                    line.checked_sub(glue::LINES_BEFORE_CALLS).filter(|number| *number < self.build.functions.len())
                {
                    sorted.in_calls.entry(number).or_insert(error);
                }
            } else if let Some(item) =
                outline.at(position).or_else(|| outline.items.iter().rfind(|item| item.span.end <= position))
            {
                sorted.in_items.entry(item.span.start).or_insert((item, error));
            }
        }
        sorted
    }

    fn failure(&self, error: &Diagnostic) -> Failure {
        let mut removed = self.draft.removed.iter();
        if let Some((_, cause)) = removed.find(|(name, _)| error.message.contains(&format!("`{name}`"))) {
            return cause.clone();
        }
        match &self.stray {
            Some(cause) if UNRESOLVED.contains(&error.code()) => cause.clone(),
            _ if error.code() == ENDLESS_CONSTANT => self.build.limits.reached(Status::BuildTimeLimit),
            _ => Failure::new(
                Status::CompileError,
                DOES_NOT_COMPILE.to_owned() + &error.shown(self.build.file_name, self.build.source.lines().count()),
            ),
        }
    }

    fn unplaced(&self, errors: &[Diagnostic]) -> Failure {
        let crash =
            || Failure::new(Status::CompileError, "The compiler could not finish it. Look for very deep nesting.");
        errors.first().map_or_else(crash, |error| self.failure(error))
    }

    fn cut(&mut self, outline: &Outline, item: &Item, error: &Diagnostic) -> Edit {
        let failure = self.failure(error);
        self.draft.is_unparsable |= matches!(item.kind, Kind::Unknown | Kind::Unreadable);
        if item.name.is_none() && item.children.is_empty() {
            self.stray.get_or_insert_with(|| failure.clone());
        }
        self.draft.cut(outline, self.build.functions, item, &failure)
    }

    fn cut_unreadable(&mut self, outline: &Outline, errors: &[Diagnostic], _: &Sorted) -> Vec<Edit> {
        let unreadable = outline.items.iter().filter(|item| item.kind == Kind::Unreadable);
        let cut = |item: &Item| {
            let is_inside = |error: &&Diagnostic| {
                error.positions(self.build.file_name).iter().any(|position| item.span.contains(position))
            };
            Some(self.cut(outline, item, errors.iter().find(is_inside).or(errors.first())?))
        };
        unreadable.filter_map(cut).collect()
    }

    fn cut_syntax_errors(&mut self, outline: &Outline, _: &[Diagnostic], sorted: &Sorted) -> Vec<Edit> {
        let syntax = sorted.in_items.values().filter(|(_, error)| error.code().is_empty());
        syntax.map(|(item, error)| self.cut(outline, item, error)).collect()
    }

    /// Adds a `pub` that was forgotten inside a module.
    fn publish(&mut self, outline: &Outline, errors: &[Diagnostic], sorted: &Sorted) -> Vec<Edit> {
        let private = errors.iter().filter(|error| [PRIVATE, PRIVATE_EXPORT].contains(&error.code()));
        // `use module::*` passes over a private function without a word.
        let unseen = sorted.in_calls.values().copied().filter(|error| NOT_FOUND.contains(&error.code()));
        let names: BTreeSet<&str> = private.chain(unseen).filter_map(|error| error.message.split('`').nth(1)).collect();
        let items = outline
            .all()
            .filter(|item| item.kind == Kind::Module)
            .flat_map(|module| &module.children)
            .chain(&outline.items);
        let forgotten = items.filter(|item| {
            !item.is_public
                && matches!(item.kind, Kind::Function | Kind::Module)
                && names.iter().any(|name| item.is_named(name))
        });
        forgotten.map(|item| (item.head..item.head, "pub ".into())).collect()
    }

    fn supply_missing(&mut self, outline: &Outline, _: &[Diagnostic], sorted: &Sorted) -> Vec<Edit> {
        let missing = sorted.in_calls.iter().filter(|(_, error)| NOT_FOUND.contains(&error.code()));
        let stubs = missing.map(|(number, _)| {
            let function = &self.build.functions[*number];
            let cause = self
                .draft
                .removed
                .get(&function.name)
                .or(self.stray.as_ref().filter(|_| self.draft.is_unparsable))
                .cloned();
            self.stub(function, &cause.unwrap_or_else(|| self.missing(outline, function)))
        });
        stubs.collect()
    }

    fn stub(&mut self, function: &Signature, failure: &Failure) -> Edit {
        let (gap, end) = (self.draft.fail(&function.name, failure), self.draft.text.len());
        (end..end, glue::stub(function, gap))
    }

    fn missing(&self, outline: &Outline, function: &Signature) -> Failure {
        let name = &function.name;
        let is_asked = |other: &&String| self.build.functions.iter().any(|function| function.name == **other);
        let mut others = outline
            .items
            .iter()
            .filter(|item| item.kind == Kind::Function)
            .filter_map(|item| item.name.as_ref())
            .filter(|other| !is_asked(other));
        let advice = if outline.all().any(|item| item.kind == Kind::Function && item.is_named(name)) {
            " It must be at the top level of the file, or brought there by `pub use`.".into()
        } else {
            let similar =
                others.find(|other| strsim::normalized_damerau_levenshtein(&other.to_lowercase(), name) >= SIMILAR);
            similar.map(|other| format!(" Is `{other}` meant to be it?")).unwrap_or_default()
        };
        Failure::new(
            Status::Missing,
            format!("{} has no function `{name}`.{advice} It should be:\npub {function}", self.build.file_name),
        )
    }

    fn cut_errors(&mut self, outline: &Outline, _: &[Diagnostic], sorted: &Sorted) -> Vec<Edit> {
        let mut edits = Vec::new();
        let is_faulty = |item: &Item| sorted.in_items.contains_key(&item.span.start);
        for number in sorted.in_calls.keys() {
            let function = &self.build.functions[*number];
            let item = outline.function(&function.name);
            let failure = self.wrong_signature(function, item);
            let mut callers = outline.all().filter(|caller| {
                caller.kind == Kind::Function
                    && caller.mentions.contains(&function.name)
                    && !caller.is_named(&function.name)
            });
            match item.filter(|item| outline.items.iter().any(|top| top.span == item.span)) {
                // Its callers expect the right signature, so they get a stub that has it.
                Some(item) if callers.any(is_faulty) => {
                    edits.extend([self.draft.remove(item, &failure), self.stub(function, &failure)])
                }
                _ => {
                    let gap = self.draft.fail(&function.name, &failure);
                    self.draft.uncalled.insert(function.name.clone(), gap);
                }
            }
        }
        if edits.is_empty() {
            edits.extend(sorted.in_items.values().map(|(item, error)| self.cut(outline, item, error)));
        }
        edits
    }

    fn wrong_signature(&self, function: &Signature, item: Option<&Item>) -> Failure {
        let mut message =
            format!("`{}` has other types than the checks call it with. It should be:\npub {function}", function.name);
        if let Some((item, body)) = item.and_then(|item| Some((item, item.body.as_ref()?))) {
            let line = self.draft.text[..item.head].matches('\n').count() + 1;
            let words: Vec<_> = self.draft.text[item.head..body.start].split_whitespace().collect();
            message += &format!("\nbut {}:{line} has:\n{:.400}", self.build.file_name, words.join(" "));
        }
        Failure::new(Status::WrongSignature, message)
    }

    /// After a failure that points nowhere: compiles each function with only what it needs,
    /// callees first, and cuts out what is new in each attempt that fails too.
    fn search(&mut self, compiler: &mut Compiler, failure: &Failure) -> Result<()> {
        let functions = self.build.functions;
        let graph = Graph::of(&Outline::of(&self.draft.text));
        let needs = |function: &Signature| {
            graph.reached_from(&function.name).into_iter().chain([function.name.clone()]).collect()
        };
        let mut all_needs: Vec<BTreeSet<String>> = functions.iter().map(needs).collect();
        all_needs.sort_by_key(BTreeSet::len);
        let mut settled = BTreeSet::new();
        compiler.cpu_seconds = self.build.limits.build_seconds * SHARE_ALONE;
        for needed in all_needs {
            let alone = without(self.draft.clone(), functions, failure, |name| !needed.contains(name));
            let is_culprit = match compiler.compile(&alone.plain(functions))? {
                Outcome::Built(_) => false,
                Outcome::Rejected(errors) => {
                    errors.iter().all(|error| error.positions(self.build.file_name).is_empty())
                }
                Outcome::Stopped(_) => true,
            };
            if is_culprit {
                self.draft = without(self.draft.clone(), functions, failure, |name| {
                    needed.contains(name) && !settled.contains(name)
                });
            }
            settled.extend(needed);
        }
        compiler.cpu_seconds = self.build.limits.build_seconds;
        self.draft = without(self.draft.clone(), functions, failure, |name| !settled.contains(name));
        Ok(())
    }
}

/// The draft without the code of the functions and constants that `is_unwanted` names.
fn without(mut draft: Draft, functions: &[Signature], failure: &Failure, is_unwanted: impl Fn(&str) -> bool) -> Draft {
    let outline = Outline::of(&draft.text);
    let in_modules = outline.all().filter(|item| item.kind == Kind::Module).flat_map(|module| &module.children);
    let has_code = |item: &&Item| match &item.body {
        Some(body) if item.kind == Kind::Function => !glue::is_gap_body(&draft.text[body.clone()]),
        _ => item.kind == Kind::Constant,
    };
    let unwanted: Vec<_> = outline
        .items
        .iter()
        .chain(in_modules)
        .filter(has_code)
        .filter(|item| item.name.as_deref().is_some_and(&is_unwanted))
        .collect();
    let edits = unwanted.into_iter().map(|item| draft.cut(&outline, functions, item, failure)).collect();
    draft.text = edited(&draft.text, edits);
    draft
}
