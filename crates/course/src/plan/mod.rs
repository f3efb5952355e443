//! A validated exercise: every name resolved and every formula parsed.

mod answers;
mod checks;
mod inputs;
mod plots;
mod programs;

pub use answers::{Answer, AnswerMistake, Form};
pub use checks::{Cases, Check, Claim};
pub use inputs::{DRAWS, Data, Inputs};
pub use plots::{Axes, Plot, Series};
pub use programs::{CodeMistake, Program};

use crate::problem::unknown;
use crate::spec::Text;
use crate::{Exercise, Problems};
use grader_formula::{Formula, Vocabulary};
use grader_report::{Kind, Points};
use grader_runner::Signature;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// The prefix by which formulas call the solution's functions.
pub const SOLUTION: &str = "solution.";
/// The prefix by which formulas call the course's helpers.
pub const HELPER: &str = "helper.";
/// The prefix by which formulas call the reference.
pub const CORE: &str = "core.";

/// Everything that recording needs.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The functions that the student writes.
    pub functions: Vec<Signature>,
    /// The solution, with its private functions.
    pub solution: Option<Program>,
    /// Right solutions that must agree with it on a case for that to count.
    pub screening: Vec<Program>,
    /// Right solutions that take no part in screening.
    pub independent: Vec<Program>,
    /// The course's helpers.
    pub helpers: Option<Program>,
    /// Named matrices.
    pub data: Vec<(String, Data)>,
    /// Named sets of inputs.
    pub inputs: BTreeMap<String, Inputs>,
    /// Checks of code.
    pub checks: Vec<Check>,
    /// Known mistakes in code.
    pub mistakes: Vec<CodeMistake>,
    /// Written answers.
    pub answers: Vec<Answer>,
    /// Plots.
    pub plots: Vec<Plot>,
}

/// What a check or an answer is called and worth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    /// For people.
    pub name: String,
    /// The function or answer key that the points are for.
    pub subject: String,
    /// How it is checked.
    pub kind: Kind,
    /// What it is worth.
    pub points: Points,
    /// Whether its cases are secret.
    pub hidden: bool,
}

/// What a student is told of a known mistake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// A few words.
    pub name: String,
    /// What went wrong, without the answer.
    pub explanation: String,
}

/// A formula, and the string of the spec that holds it.
#[derive(Clone, Debug)]
pub struct Placed {
    /// The formula.
    pub formula: Formula,
    /// The string's bytes in the spec.
    pub span: Range<usize>,
}

/// Whether a function that a formula calls is the student's.
pub fn is_students(function: &str) -> bool {
    !function.contains('.')
}

/// Builds a [`Plan`] part by part, and gathers the problems of all parts.
struct Planner<'a> {
    exercise: &'a Exercise,
    plan: Plan,
    /// Every function that is not the student's, with its prefix.
    staff_functions: Vec<String>,
    problems: Problems,
}

impl Exercise {
    /// Validates the exercise. `reference` names the functions that formulas call as `core.f`.
    pub fn plan(&self, reference: &[&str]) -> Result<Plan, Problems> {
        let solutions = self.solutions.as_ref().ok_or_else(|| crate::course::is_a_handout(&self.root))?;
        let mut planner = Planner {
            exercise: self,
            plan: Plan::default(),
            staff_functions: reference.iter().map(|name| format!("{CORE}{name}")).collect(),
            problems: Problems::default(),
        };
        // Without the functions' names, every formula would be one more error.
        planner.programs(solutions)?;
        planner.code_mistakes(solutions);
        planner.data();
        planner.inputs();
        planner.checks();
        planner.answers(solutions);
        planner.plots();
        planner.hints();
        planner.problems.or(planner.plan)
    }

    /// A problem in one of the spec's formulas.
    pub fn formula_problem(&self, placed: &Placed, error: &grader_formula::Error) -> Problems {
        self.spec_file.formula_problem(&placed.span, placed.formula.text(), error)
    }
}

impl Planner<'_> {
    /// Notes a problem in the spec. Returns `None`, for the part that cannot be built.
    fn refuse<T>(&mut self, span: Range<usize>, message: impl AsRef<str>) -> Option<T> {
        self.problems.note(Err(self.exercise.spec_file.problem_at(span, message)))
    }

    /// Notes a problem unless `holds`.
    fn require(&mut self, holds: bool, span: Range<usize>, message: impl AsRef<str>) -> Option<()> {
        if holds { Some(()) } else { self.refuse(span, message) }
    }

    /// Parses a formula that may name `symbols`, the data, the staff's functions and `functions`.
    fn formula(&mut self, text: &Text, symbols: &[String], functions: &[String]) -> Option<Placed> {
        let vocabulary = Vocabulary {
            symbols: self.exercise.spec.data.keys().chain(symbols).cloned().collect(),
            functions: [&self.staff_functions, functions].concat(),
            ..Vocabulary::default()
        };
        let parsed = Formula::parse(text, &vocabulary)
            .map_err(|error| self.exercise.spec_file.formula_problem(&text.span(), text, &error));
        Some(Placed { formula: self.problems.note(parsed)?, span: text.span() })
    }

    fn function_names(&self) -> Vec<String> {
        self.plan.functions.iter().map(|function| function.name.clone()).collect()
    }

    fn points(&mut self, points: f64, span: Range<usize>) -> Option<Points> {
        let points = Points::new(points).filter(|points| *points >= Points::ZERO);
        points.or_else(|| self.refuse(span, "its `points` must be a number, zero or more"))
    }

    /// Refuses a formula that students' copies evaluate, if it needs the solution.
    fn require_shippable(&mut self, placed: &Placed) -> Option<()> {
        match placed.formula.calls().iter().find(|name| name.starts_with(SOLUTION)) {
            None => Some(()),
            Some(name) => self.refuse(
                placed.span.clone(),
                format!("a handout has no `{name}` to call beside the student's code; compute it among the inputs, or make it a helper"),
            ),
        }
    }

    fn hints(&mut self) {
        let spec = &self.exercise.spec;
        let mut subjects = self.function_names();
        subjects.extend(spec.answer.iter().map(|answer| answer.key.to_string()));
        for (subject, hints) in &spec.hints {
            let span = hints.first().map_or(0..0, Text::span);
            self.require(subjects.contains(subject), span, unknown("function or answer", subject, &subjects));
        }
    }
}
