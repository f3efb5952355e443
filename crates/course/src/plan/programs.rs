//! The Rust files of an exercise: its solution, helpers and known mistakes.

use super::{Diagnosis, HELPER, Planner, SOLUTION};
use crate::{Problems, Solutions, Source};
use grader_runner::{Signature, overlay, signatures};

/// A Rust file, and the functions to call in it.
#[derive(Clone, Debug)]
pub struct Program {
    /// From the course's root.
    pub path: String,
    /// The whole crate.
    pub source: String,
    /// What is called.
    pub functions: Vec<Signature>,
}

impl Program {
    /// A file in which `functions` are called.
    pub fn new(file: &Source, functions: &[Signature]) -> Self {
        Self { path: file.path.clone(), source: file.text.clone(), functions: functions.to_vec() }
    }

    /// A file in which every `pub fn` is called.
    pub fn with_public_functions(file: &Source) -> Result<Self, Problems> {
        Ok(Self::new(file, &signatures(&file.text).map_err(|error| file.rust_problem(&error))?))
    }
}

/// A known mistake in code.
#[derive(Clone, Debug)]
pub struct CodeMistake {
    /// What the student is told.
    pub diagnosis: Diagnosis,
    /// The functions that it changes.
    pub subjects: Vec<String>,
    /// The solution with the mistake in it.
    pub program: Program,
}

impl Planner<'_> {
    pub(super) fn programs(&mut self, solutions: &Solutions) -> Result<(), Problems> {
        if let Some(code) = &solutions.code {
            let mut solution = Program::with_public_functions(code)?;
            self.plan.functions = solution.functions.clone();
            if let Some(private) = &solutions.private {
                let (text, _) = overlay(&code.text, &private.text).map_err(|error| private.rust_problem(&error))?;
                let path = format!("{} (with {})", code.path, private.file_name());
                solution = Program::with_public_functions(&Source { path, text })?;
            }
            self.plan.solution = Some(solution);
            for file in &solutions.screening {
                let laid_over = self.problems.note(variant(file, &code.text, &self.plan.functions));
                self.plan.screening.extend(laid_over.map(|(program, _)| program));
            }
            let whole = |file| Program::new(file, &self.plan.functions);
            self.plan.independent = solutions.independent.iter().map(whole).collect();
        }
        self.plan.helpers = self.exercise.helpers.as_ref().map(Program::with_public_functions).transpose()?;
        for (prefix, program) in [(SOLUTION, &self.plan.solution), (HELPER, &self.plan.helpers)] {
            let functions = program.iter().flat_map(|program| &program.functions);
            self.staff_functions.extend(functions.map(|function| format!("{prefix}{}", function.name)));
        }
        Ok(())
    }

    pub(super) fn code_mistakes(&mut self, solutions: &Solutions) {
        let solution = solutions.code.as_ref().map_or("", |code| &code.text);
        for file in &solutions.mistakes {
            let mistake = self.problems.note(code_mistake(file, solution, &self.plan.functions));
            self.plan.mistakes.extend(mistake);
        }
    }
}

fn code_mistake(file: &Source, solution: &str, functions: &[Signature]) -> Result<CodeMistake, Problems> {
    let mut docs = file.text.trim_start().lines().map_while(|line| line.strip_prefix("//!")).map(str::trim);
    let name = docs.next().unwrap_or_default().trim_end_matches('.').to_owned();
    let explanation = docs.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    if name.is_empty() || explanation.is_empty() {
        return Err(file.problem("a mistake starts with `//! Its name`, and more `//!` lines that explain it"));
    }
    let (program, subjects) = variant(file, solution, functions)?;
    Ok(CodeMistake { diagnosis: Diagnosis { name, explanation }, subjects, program })
}

/// The solution with this file's functions in place of its own, and the functions that this changes.
fn variant(file: &Source, solution: &str, functions: &[Signature]) -> Result<(Program, Vec<String>), Problems> {
    let (source, mut changed) = overlay(solution, &file.text).map_err(|error| file.rust_problem(&error))?;
    changed.retain(|name| functions.iter().any(|function| function.name == *name));
    if changed.is_empty() {
        return Err(file.problem("this file overrides no function of the solution"));
    }
    Ok((Program { path: file.path.clone(), source, functions: functions.to_vec() }, changed))
}
