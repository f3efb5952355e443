//! Judging a student's Rust file: its own code first, then again where a wrong callee is to blame.

mod verdict;

use crate::Result;
use crate::evaluate::Evaluator;
use crate::recording::{Check, Recording};
use crate::staff::{Callee, Staff};
use crate::trial::{self, Trial, first_failure};
use grader_course::plan::is_students;
use grader_formula::Formula;
use grader_report::{CheckResult, Status};
use grader_runner::{Build, Program};
use std::collections::{BTreeMap, BTreeSet};

/// Once a function has run out of time, checks that reach it get this share of their CPU time.
/// `verify` proves that a right solution needs no more.
pub const SHORT_BUDGET: f64 = 0.1;

pub struct Judged {
    pub checks: Vec<CheckResult>,
    pub is_unparsable: bool,
    /// A compile error that no check ran into.
    pub spare_error: Option<String>,
}

/// One check's trials, and what stood in for the student's code during them.
#[derive(Default)]
struct Run {
    trials: Vec<Trial>,
    stand_ins: Vec<String>,
    /// The wrong functions that it calls.
    culprits: Vec<String>,
}

struct Hearing<'a> {
    staff: &'a Staff<'a>,
    recording: &'a Recording,
    build: Build<'a>,
    program: &'a Program,
    evaluator: Evaluator<'a>,
    own: Callee,
    /// The same file, built so that its calls can go to the solution.
    forwarding: Option<Callee>,
    uses: Option<BTreeMap<String, BTreeSet<String>>>,
    out_of_time: BTreeSet<String>,
}

/// Builds the file. If that fails and a word processor's characters are why, gives the mended text too.
pub fn build(staff: &Staff, build: &Build) -> Result<(Program, Option<String>)> {
    let problems =
        |program: &Program| build.functions.iter().filter(|function| program.problem(&function.name).is_some()).count();
    let program = staff.runner.build(build)?;
    if problems(&program) > 0 {
        let plain =
            build.source.replace(['\u{a0}', '\u{202f}'], " ").replace(['“', '”'], "\"").replace(['‘', '’'], "'");
        if plain != build.source {
            let mended = staff.runner.build(&Build { source: &plain, ..*build })?;
            if problems(&mended) <= problems(&program) {
                return Ok((mended, Some(plain)));
            }
        }
    }
    Ok((program, None))
}

pub fn judge(staff: &Staff, recording: &Recording, request: &Build) -> Result<Judged> {
    let (program, mended) = build(staff, request)?;
    let mut hearing = Hearing {
        staff,
        recording,
        build: Build { source: mended.as_deref().unwrap_or(request.source), ..*request },
        program: &program,
        evaluator: Evaluator::new(staff),
        own: Callee::new(&program, &recording.functions),
        forwarding: None,
        uses: None,
        out_of_time: BTreeSet::new(),
    };
    let mut runs = recording.checks.iter().map(|check| hearing.first_run(check)).collect::<Result<Vec<_>>>()?;
    hearing.forgive_callers(&mut runs)?;
    let checks = hearing.verdicts(&runs)?;
    let is_shown = checks.iter().any(|check| check.status == Status::CompileError);
    let spare_error = program.first_error().filter(|_| !is_shown).map(|error| error.message.clone());
    Ok(Judged { checks, is_unparsable: program.unparsable(), spare_error })
}

impl Hearing<'_> {
    /// The student's own code goes first, unless a function that it calls has run out of time
    /// and the check passes without waiting for that one again.
    fn first_run(&mut self, check: &Check) -> Result<Run> {
        if !self.out_of_time.is_empty() && self.staff.has_solution() {
            let endless: Vec<String> = self.callees(check).intersection(&self.out_of_time).cloned().collect();
            if !endless.is_empty() {
                let run = self.run(check, endless.clone())?;
                if !run.trials.is_empty() && first_failure(check, &run.trials).is_none() {
                    return Ok(Run { culprits: endless, ..run });
                }
            }
        }
        self.run(check, Vec::new())
    }

    fn run(&mut self, check: &Check, stand_ins: Vec<String>) -> Result<Run> {
        let subject = &check.heading.subject;
        if self.program.problem(subject).is_some() {
            return Ok(Run::default());
        }
        let is_suspect = !self.out_of_time.is_empty() && {
            let mut reached = self.callees(check);
            reached.insert(subject.clone());
            reached.iter().any(|function| self.out_of_time.contains(function) && !stand_ins.contains(function))
        };
        let cpu_seconds = self.build.limits.cpu_seconds * if is_suspect { SHORT_BUDGET } else { 1.0 };
        self.prepare(&stand_ins)?;
        let student = self.forwarding.as_mut().filter(|_| !stand_ins.is_empty()).unwrap_or(&mut self.own);
        student.turn_to(&check.heading);
        student.session.reset_limits_with(cpu_seconds);
        let trials = trial::run(&mut self.evaluator, student, check, &check.cases)?;
        let is_timeout = |(case, trial): (_, &Trial)| {
            matches!(trial.status(check, case), Some(Status::TimeLimit | Status::WallLimit))
        };
        if check.cases.iter().zip(&trials).any(is_timeout) {
            self.out_of_time.insert(subject.clone());
        }
        Ok(Run { trials, stand_ins, culprits: Vec::new() })
    }

    /// Makes the forwarding program ready, if anything stands in.
    fn prepare(&mut self, stand_ins: &[String]) -> Result<()> {
        if self.forwarding.is_none() && !stand_ins.is_empty() {
            let program = self.program.with_forwarding()?;
            self.forwarding = Some(Callee::new(&program, &self.recording.functions));
        }
        if let Some(forwarding) = &mut self.forwarding {
            forwarding.stand_ins = stand_ins.to_vec();
        }
        Ok(())
    }

    /// The other functions that a check reaches, without those that call its subject back:
    /// functions that only call each other must earn nothing.
    fn callees(&mut self, check: &Check) -> BTreeSet<String> {
        let names: Vec<String> = self.recording.functions.iter().map(|function| function.name.clone()).collect();
        let uses = self.uses.get_or_insert_with(|| grader_runner::uses(self.build.source, &names));
        let subject = &check.heading.subject;
        let direct: Vec<String> = check
            .claims
            .iter()
            .flat_map(|claim| claim.formulas())
            .flat_map(Formula::calls)
            .filter(|name| is_students(name))
            .collect();
        let reached = direct.iter().filter_map(|function| uses.get(function)).flatten().chain(&direct);
        let calls_back = |function: &String| {
            let reaches = |from: &String, to: &String| uses.get(from).is_some_and(|used| used.contains(to));
            reaches(function, subject) && reaches(subject, function)
        };
        reached.filter(|function| *function != subject && !calls_back(function)).cloned().collect()
    }

    /// Runs each failed check again, with the solution standing in for the wrong functions that it calls.
    fn forgive_callers(&mut self, runs: &mut [Run]) -> Result<()> {
        let checks = &self.recording.checks;
        let wrong = self.wrong_subjects(runs);
        // The time that a caller ran out of may have been its callee's.
        self.out_of_time.clear();
        for (check, run) in checks.iter().zip(runs.iter_mut()) {
            if wrong.len() < 2 || first_failure(check, &run.trials).is_none() {
                continue;
            }
            let culprits: Vec<String> = self.callees(check).intersection(&wrong).cloned().collect();
            if !culprits.is_empty() && self.staff.has_solution() {
                *run = self.run(check, culprits.clone())?;
            }
            run.culprits = culprits;
        }
        // A callee that was only a caller itself is not worth naming.
        let still_wrong = self.wrong_subjects(runs);
        for run in runs.iter_mut().filter(|run| run.culprits.iter().any(|function| still_wrong.contains(function))) {
            run.culprits.retain(|function| still_wrong.contains(function));
        }
        Ok(())
    }

    fn wrong_subjects(&self, runs: &[Run]) -> BTreeSet<String> {
        let checks = self.recording.checks.iter().zip(runs);
        let failed = checks
            .filter(|(check, run)| first_failure(check, &run.trials).is_some())
            .map(|(check, _)| &check.heading.subject);
        let broken = self
            .recording
            .functions
            .iter()
            .map(|function| &function.name)
            .filter(|name| self.program.problem(name).is_some());
        failed.chain(broken).cloned().collect()
    }
}
