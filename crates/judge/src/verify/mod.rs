//! Proving an exercise sound.

mod seeds;

use crate::evaluate::Evaluator;
use crate::record::{Recorder, Request, VISIBLE_SEED, gather};
use crate::recording::Recording;
use crate::staff::Staff;
use crate::{Result, answers, code, compare, plots, trial};
use grader_course::plan::{CodeMistake, Diagnosis, Plan, Program};
use grader_course::{Exercise, Problems, Source};
use grader_report::{CheckResult, Points, Status};
use grader_runner::{Build, Limits, Runner};
use grader_value::Value;
use rayon::prelude::*;

/// What was proved.
#[derive(Clone, Copy, Debug)]
pub struct Verified {
    /// Checks of code.
    pub checks: usize,
    /// Written answers.
    pub answers: usize,
    /// Right solutions that got full marks on every seed.
    pub right_solutions: usize,
    /// Known mistakes that were caught and told apart.
    pub mistakes: usize,
}

/// Proves the exercise on this many seeds, and reports everything that is wrong with it.
pub fn verify(runner: &Runner, exercise: &Exercise, seeds: u64) -> Result<Verified> {
    let staff = Staff::new(runner, exercise);
    let plan = staff.plan()?;
    let mut problems = every_function_is_checked(exercise, plan);
    let recorded =
        Recorder::new(&staff).and_then(|mut recorder| recorder.record(Request::with_feedback(Some(VISIBLE_SEED))));
    let Some(recording) = gather(&mut problems, recorded)? else { return Err(problems.into()) };
    let proof = Proof { staff: &staff, plan, recording: &recording };
    let elusive = proof.mistakes_are_told_apart(&mut problems)?;
    for part in [
        proof.holds_on_every_seed(seeds, &elusive),
        proof.starter_gets_nothing(),
        proof.checks_look_at_values(),
        proof.limits_leave_room(),
        proof.plots_can_be_drawn(),
    ] {
        gather(&mut problems, part)?;
    }
    Ok(problems.or(Verified {
        checks: plan.checks.len(),
        answers: plan.answers.len(),
        right_solutions: proof.right_solutions().count(),
        mistakes: plan.mistakes.len() + plan.answers.iter().map(|answer| answer.mistakes.len()).sum::<usize>(),
    })?)
}

fn every_function_is_checked(exercise: &Exercise, plan: &Plan) -> Problems {
    let mut problems = Problems::default();
    for function in plan.functions.iter().map(|function| &function.name) {
        if !plan.checks.iter().any(|check| check.heading.subject == *function && check.heading.points > Points::ZERO) {
            problems.add(
                exercise
                    .spec_file
                    .problem(format!("the function `{function}` is not checked: no check gives points for it")),
            );
        }
    }
    problems
}

struct Proof<'a> {
    staff: &'a Staff<'a>,
    plan: &'a Plan,
    recording: &'a Recording,
}

impl Proof<'_> {
    fn solution(&self) -> Option<&Source> {
        self.staff.exercise.solutions.as_ref()?.code.as_ref()
    }

    fn right_solutions(&self) -> impl Iterator<Item = &Program> {
        self.plan.solution.iter().chain(&self.plan.screening).chain(&self.plan.independent)
    }

    fn judge(&self, recording: &Recording, source: &str, limits: Limits) -> Result<code::Judged> {
        let file_name = format!("{}.rs", self.staff.exercise.name);
        let build = Build { limits, ..self.staff.build(&file_name, source, &self.plan.functions) };
        code::judge(self.staff, recording, &build)
    }

    fn at_check(&self, name: &str, message: impl AsRef<str>) -> Problems {
        let check = self.plan.checks.iter().find(|check| check.heading.name == name);
        self.staff.exercise.spec_file.problem_at(check.map_or(0..0, |check| check.span.clone()), message)
    }

    fn starter_gets_nothing(&self) -> Result<()> {
        let Some(solution) = self.solution() else { return Ok(()) };
        let mut problems = Problems::default();
        let judged = self.judge(self.recording, &self.staff.exercise.starter()?, self.staff.exercise.limits)?;
        let mut errors = Vec::from_iter(judged.spare_error);
        for check in judged.checks {
            match check.status {
                Status::NotWritten => {}
                Status::Passed => problems.add(self.at_check(&check.name, "the starter passes this check")),
                _ => errors.push(check.message),
            }
        }
        for error in errors {
            problems.add(solution.problem(format!("the starter derived from it does not compile: {error}")));
        }
        Ok(problems.or(())?)
    }

    /// Gives the mistakes that only hidden checks catch.
    fn mistakes_are_told_apart(&self, problems: &mut Problems) -> Result<Vec<&CodeMistake>> {
        let mut elusive = Vec::new();
        let limits = self.staff.exercise.limits;
        let judged: Vec<_> = self
            .plan
            .mistakes
            .par_iter()
            .map(|mistake| self.judge(self.recording, &mistake.program.source, limits))
            .collect();
        for (mistake, judged) in self.plan.mistakes.iter().zip(judged) {
            let checks = judged?.checks;
            if let Some(why) = misdiagnosis(&mistake.diagnosis, &checks) {
                problems.add(Problems::one(format!("{}: {why}", mistake.program.path)));
            } else if checks.iter().all(|check| check.hidden || check.status == Status::Passed) {
                elusive.push(mistake);
            }
        }
        for (planned, answer) in self.plan.answers.iter().zip(&self.recording.answers) {
            for mistake in &planned.mistakes {
                if let Some(why) =
                    misdiagnosis(&mistake.diagnosis, &[answers::judge_text(self.recording, answer, &mistake.text)])
                {
                    problems.add(self.staff.exercise.spec_file.problem_at(mistake.span.clone(), why));
                }
            }
            let solved = answers::judge_text(self.recording, answer, &planned.solved.text);
            if solved.status.is_failure() {
                let why = format!("the solved worksheet fails this answer: {}", solved.message);
                problems.add(self.staff.exercise.spec_file.problem_at(planned.span.clone(), why));
            }
        }
        Ok(elusive)
    }

    /// A check must fail when the solution's values are spoilt in one way or another.
    fn checks_look_at_values(&self) -> Result<()> {
        let mut problems = Problems::default();
        let mut evaluator = Evaluator::new(self.staff);
        'checks: for check in &self.recording.checks {
            for spoil in [scrambled, negated, shortened] {
                let mut spoilt = self.staff.start_solution()?;
                spoilt.spoil = Some(spoil);
                if trial::first_failure(check, &trial::run(&mut evaluator, &mut spoilt, check, &check.cases)?).is_some()
                {
                    continue 'checks;
                }
            }
            problems.add(self.at_check(
                &check.heading.name,
                "this check is vacuous: it passes whatever values the student's code returns",
            ));
        }
        Ok(problems.or(())?)
    }

    fn limits_leave_room(&self) -> Result<()> {
        let Some(solution) = self.solution() else { return Ok(()) };
        let limits = self.staff.exercise.limits;
        let tight = Limits {
            cpu_seconds: limits.cpu_seconds * code::SHORT_BUDGET,
            memory_mb: limits.memory_mb / 2,
            stack_mb: limits.stack_mb.div_ceil(2),
            reply_kb: limits.reply_kb / 2,
            source_kb: limits.source_kb / 2,
            ..limits
        };
        let checks = self.judge(self.recording, &solution.text, tight)?.checks;
        let is_limit = |status| status == Status::SourceLimit || crate::evaluate::is_fatal(status);
        let Some(check) = checks.iter().find(|check| is_limit(check.status)) else { return Ok(()) };
        let why = format!(
            "the limits leave too little room: the solution must pass in a tenth of the CPU time and half of each size, but there {}",
            check.message
        );
        Err(self.at_check(&check.name, why).into())
    }

    fn plots_can_be_drawn(&self) -> Result<()> {
        let mut problems = Problems::default();
        let drawn = plots::draw(self.staff, self.recording, self.solution().map(|solution| solution.text.as_str()));
        for (planned, plot) in self.plan.plots.iter().zip(drawn) {
            if let Err(note) = plot.series {
                problems.add(
                    self.staff
                        .exercise
                        .spec_file
                        .problem_at(planned.span.clone(), format!("the solution cannot draw this plot. {note}")),
                );
            }
        }
        Ok(problems.or(())?)
    }
}

/// What is wrong with how a known mistake was judged.
fn misdiagnosis(mistake: &Diagnosis, checks: &[CheckResult]) -> Option<String> {
    let name = &mistake.name;
    let named: Vec<&String> = checks.iter().filter_map(|check| check.mistake.as_ref()).collect();
    if !checks.iter().any(|check| check.status.is_failure() && check.max_score > Points::ZERO) {
        Some(format!("the mistake \"{name}\" is not caught: it gets full marks"))
    } else if let Some(other) = named.iter().find(|other| **other != name) {
        Some(format!("the mistake \"{name}\" is not told apart: it is diagnosed as \"{other}\""))
    } else {
        let why = "another mistake has the same values on every case, or it gives no value to know it by";
        named.is_empty().then(|| format!("the mistake \"{name}\" is not told apart: {why}"))
    }
}

fn scrambled(value: &Value) -> Value {
    match value {
        Value::Bool(truth) => Value::Bool(!truth),
        Value::Text(text) => Value::Text(format!("{text}?")),
        _ => compare::map_numbers(value, &|x| x + 1.0 + (3.0 * (1e3 * x).sin().abs()).round()),
    }
}

fn negated(value: &Value) -> Value {
    compare::map_numbers(value, &|x| -1.0 - x)
}

fn shortened(value: &Value) -> Value {
    match value {
        Value::Matrix(matrix) if !matrix.is_empty() => Value::Matrix(matrix.clone().remove_row(0).remove_column(0)),
        Value::Option(Some(_)) => Value::Option(None),
        Value::Option(None) => Value::Option(Some(Box::new(Value::Int(0)))),
        Value::Tuple(items) => Value::Tuple(items.iter().map(shortened).collect()),
        _ => compare::items(value).map_or(value.clone(), |items| Value::List(items.into_iter().skip(1).collect())),
    }
}
