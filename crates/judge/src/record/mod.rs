//! Turning a plan into a recording.

mod answers;
mod checks;
mod plots;
mod supply;

pub use checks::Screened;

use crate::evaluate::{Evaluator, Outcome, lookup};
use crate::recording::Recording;
use crate::staff::{Callee, Staff};
use crate::{Error, Result, Symbols};
use grader_course::plan::{Cases, Data, Diagnosis, HELPER, Placed, Plan};
use grader_course::{Exercise, Problems, snapshot};
use grader_formula::Formula;
use grader_runner::Runner;
use grader_value::Value;
use nalgebra::DMatrix;
use rayon::prelude::*;
use std::ops::Range;

/// Everyone gets the same visible cases.
pub const VISIBLE_SEED: u64 = 0;

/// What to record.
#[derive(Clone, Copy)]
pub struct Request {
    pub visible_seed: u64,
    /// `None` leaves the hidden checks out.
    pub hidden_seed: Option<u64>,
    /// Whether to record known mistakes and plots, which no score depends on.
    pub feedback: bool,
}

impl Request {
    pub fn with_feedback(hidden_seed: Option<u64>) -> Self {
        Self { visible_seed: VISIBLE_SEED, hidden_seed, feedback: true }
    }
}

pub struct Recorder<'a> {
    evaluator: Evaluator<'a>,
    exercise: &'a Exercise,
    plan: &'a Plan,
    data: Symbols,
    /// The solution, then those that screen with it. Started when first needed.
    right_solutions: Vec<Callee>,
    diagnoses: Vec<Diagnosis>,
    /// How screening went, so far.
    pub screened: Vec<Screened>,
}

impl<'a> Recorder<'a> {
    pub fn new(staff: &'a Staff<'a>) -> Result<Self> {
        let mut recorder = Self {
            evaluator: Evaluator::new(staff),
            exercise: staff.exercise,
            plan: staff.plan()?,
            data: Vec::new(),
            right_solutions: Vec::new(),
            diagnoses: Vec::new(),
            screened: Vec::new(),
        };
        for (name, data) in &recorder.plan.data {
            let value = match data {
                Data::Formula(formula) => recorder.values(formula, &[&Vec::new()])?.remove(0),
                Data::File(path, names) => {
                    let columns = grader_sheet::numeric_columns(path, names).map_err(Problems::one)?;
                    Value::Matrix(DMatrix::from_vec(
                        columns.first().map_or(0, Vec::len),
                        columns.len(),
                        columns.concat(),
                    ))
                }
            };
            recorder.data.push((name.clone(), value));
        }
        Ok(recorder)
    }

    /// Records the exercise, and reports the problems of all its parts together.
    pub fn record(&mut self, request: Request) -> Result<Recording> {
        let plan = self.plan;
        if request.feedback {
            self.build_everything()?;
        }
        let mut problems = Problems::default();
        let mut recording = Recording { functions: plan.functions.clone(), ..Recording::default() };
        for check in &plan.checks {
            match if check.heading.hidden { request.hidden_seed } else { Some(request.visible_seed) } {
                Some(seed) => {
                    recording.checks.extend(gather(&mut problems, self.check(check, seed, request.feedback))?)
                }
                None => recording.hidden_remaining += 1,
            }
        }
        for answer in &plan.answers {
            recording.answers.extend(gather(&mut problems, self.answer(answer, request.visible_seed))?);
        }
        for plot in plan.plots.iter().filter(|_| request.feedback) {
            recording.plots.extend(gather(&mut problems, self.plot(plot))?);
        }
        recording.diagnoses = std::mem::take(&mut self.diagnoses);
        Ok(problems.or(recording)?)
    }

    /// Builds on all cores what recording would otherwise build one by one.
    fn build_everything(&self) -> Result<()> {
        let staff = self.evaluator.staff;
        let mut programs = staff.screening()?;
        programs.extend(self.plan.helpers.iter().cloned());
        programs.extend(self.plan.mistakes.iter().map(|mistake| mistake.program.clone()));
        // The solution goes first: an error in it would be repeated by every mistake.
        let Some((solution, others)) = programs.split_first() else { return Ok(()) };
        staff.start(solution)?;
        let mut problems = Problems::default();
        for built in others.par_iter().map(|program| staff.start(program).map(drop)).collect::<Vec<_>>() {
            gather(&mut problems, built)?;
        }
        Ok(problems.or(())?)
    }

    fn problem(&self, span: &Range<usize>, message: impl AsRef<str>) -> Error {
        self.exercise.spec_file.problem_at(span.clone(), message).into()
    }

    fn diagnosis_index(&mut self, diagnosis: &Diagnosis) -> usize {
        self.diagnoses.iter().position(|known| known == diagnosis).unwrap_or_else(|| {
            self.diagnoses.push(diagnosis.clone());
            self.diagnoses.len() - 1
        })
    }

    /// The formula's value on each set of symbols, with the solution in the student's place.
    fn values(&mut self, placed: &Placed, symbols: &[&Symbols]) -> Result<Vec<Value>> {
        let needs_code = placed.formula.calls().iter().any(|name| grader_course::plan::is_students(name));
        let mut solution = needs_code.then(|| self.evaluator.staff.start_solution()).transpose()?;
        let formulas: Vec<_> = symbols.iter().map(|&symbols| (&placed.formula, symbols)).collect();
        let evaluated = self.evaluator.evaluate(&formulas, solution.as_mut())?;
        evaluated
            .into_iter()
            .zip(symbols)
            .map(|(evaluated, symbols)| self.value_of(evaluated.outcome, placed, symbols))
            .collect()
    }

    fn value_of(&self, outcome: Outcome, placed: &Placed, symbols: &Symbols) -> Result<Value> {
        let on = || crate::explain::on_inputs(symbols);
        match outcome {
            Outcome::Value(value) => Ok(value),
            Outcome::Invalid(mut error) => {
                error.message += &on();
                Err(self.exercise.formula_problem(placed, &error).into())
            }
            Outcome::Failed(failure) => {
                Err(self.problem(&placed.span, format!("the solution gives no value{}: {}", on(), failure.message)))
            }
            Outcome::NotRun => Err(self.problem(&placed.span, "the solution stopped before it gave a value")),
        }
    }

    /// The symbols and data that these formulas name, in the order of their declaration.
    fn named_by<'f>(&self, formulas: impl IntoIterator<Item = &'f Formula>, symbols: &Symbols) -> Symbols {
        let names: Vec<String> = formulas.into_iter().flat_map(Formula::symbols).collect();
        let data = self.data.iter().filter(|(name, _)| names.contains(name) && lookup(symbols, name).is_none());
        data.chain(symbols.iter().filter(|(name, _)| names.contains(name))).cloned().collect()
    }
}

/// Adds a problem of the course to the others. Any other error ends the work.
pub fn gather<T>(problems: &mut Problems, result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Course(more)) => Ok(problems.note(Err(more))),
        other => other.map(Some),
    }
}

/// The snapshot files that the solution gives today, each as its path and text.
///
/// A file whose numbers are still within tolerance keeps its text, so machines don't differ by a last digit.
pub fn snapshots(runner: &Runner, exercise: &Exercise) -> Result<Vec<(String, String)>> {
    let staff = Staff::new(runner, exercise);
    let mut recorder = Recorder::new(&staff)?;
    let (mut files, mut problems) = (Vec::new(), Problems::default());
    for check in &recorder.plan.checks {
        if let Cases::Fixed { with, .. } = &check.cases {
            let text = gather(&mut problems, recorder.snapshot_text(check, with.as_deref()))?;
            files.extend(text.map(|text| (snapshot::path(exercise, &check.heading.name), text)));
        }
    }
    Ok(problems.or(files)?)
}

/// What a handout has in place of the solution.
pub struct HandoutRecording {
    /// For [`Exercise::recording_path`].
    pub bytes: Vec<u8>,
    /// Whether it calls the course's helpers.
    pub needs_helpers: bool,
}

/// Records the visible checks, and keeps only the shape of answers that are not for practice.
pub fn handout_recording(runner: &Runner, exercise: &Exercise) -> Result<HandoutRecording> {
    let staff = Staff::new(runner, exercise);
    let mut recording = Recorder::new(&staff)?.record(Request::with_feedback(None))?;
    for (answer, planned) in recording.answers.iter_mut().zip(&staff.plan()?.answers) {
        if !planned.practice {
            answers::seal(answer);
        }
    }
    let answer_cases = recording.answers.iter().flat_map(|answer| &answer.cases);
    let cases = recording.checks.iter().flat_map(|check| &check.cases).chain(answer_cases);
    let used: Vec<usize> = cases.flat_map(|case| &case.mistakes).map(|(index, _)| *index).collect();
    for (_, unused) in recording.diagnoses.iter_mut().enumerate().filter(|(index, _)| !used.contains(index)) {
        *unused = Diagnosis { name: String::new(), explanation: String::new() };
    }
    for case in recording.checks.iter_mut().flat_map(|check| &mut check.cases) {
        case.draw = None;
    }
    let needs_helpers = recording.formulas().flat_map(Formula::calls).any(|name| name.starts_with(HELPER));
    Ok(HandoutRecording { bytes: recording.to_bytes(), needs_helpers })
}
