//! From the trials of a file to a result per check.

use super::{Hearing, Run};
use crate::diagnose::{Seen, diagnose};
use crate::evaluate::Outcome;
use crate::recording::Check;
use crate::trial::first_failure;
use crate::{Result, explain, observe::observe, shrink::shrink};
use grader_formula::Relation;
use grader_report::{CheckResult, Status};
use std::collections::BTreeMap;

/// Characters kept of a panic's message.
const MESSAGE_CHARACTERS: usize = 1000;

impl Hearing<'_> {
    pub(super) fn verdicts(&mut self, runs: &[Run]) -> Result<Vec<CheckResult>> {
        let checks = &self.recording.checks;
        // For each subject that has failed, its mistake.
        let mut mistakes: BTreeMap<&str, Option<usize>> = BTreeMap::new();
        let mut results = Vec::new();
        for (check, run) in checks.iter().zip(runs) {
            let subject = check.heading.subject.as_str();
            results.push(match (self.program.problem(subject), first_failure(check, &run.trials)) {
                (Some(problem), _) => explain::result(&check.heading, problem.status, &problem.message),
                (None, None) => passed(check, run),
                (None, Some(position)) => {
                    let is_first = !mistakes.contains_key(subject);
                    let mistake = *mistakes.entry(subject).or_insert_with(|| {
                        let own = checks.iter().zip(runs).filter(|(other, _)| other.heading.subject == subject);
                        diagnose(&own.flat_map(|(check, run)| seen(check, run)).collect::<Vec<_>>())
                    });
                    let mistake = mistake.filter(|&mistake| seen(check, run).any(|seen| seen.fails_as(mistake)));
                    self.failed(check, run, position, mistake, is_first)?
                }
            });
        }
        Ok(results)
    }

    /// Only a subject's first failure is shrunk and located, as only that one is shown in full.
    fn failed(
        &mut self,
        check: &Check,
        run: &Run,
        position: usize,
        mistake: Option<usize>,
        is_first: bool,
    ) -> Result<CheckResult> {
        let heading = &check.heading;
        let mut failing = (check.cases[position].clone(), run.trials[position].clone());
        let Some(status) = failing.1.status(check, &failing.0) else {
            return Ok(explain::result(heading, Status::Fault, "the program stopped without a verdict"));
        };
        if run.stand_ins.is_empty() && !run.culprits.is_empty() && mistake.is_none() {
            return Ok(explain::result(
                heading,
                Status::Blocked,
                format!("fix {} first", explain::names(&run.culprits)),
            ));
        }
        if status == Status::NotWritten {
            return Ok(explain::result(heading, status, "not written yet"));
        }
        self.prepare(&run.stand_ins)?;
        let student = self.forwarding.as_mut().filter(|_| !run.stand_ins.is_empty()).unwrap_or(&mut self.own);
        if is_first {
            student.turn_to(heading);
            // The verdict stands, whatever goes wrong in the search for a smaller case.
            failing = shrink(self.staff, student, check, failing.clone()).unwrap_or(failing);
        }
        let (case, trial) = &failing;
        let mut evidence = explain::evidence(check, case, trial);
        let mut cause = match &trial.left.outcome {
            Outcome::Failed(failure) => Some(explain::shorten(&failure.message, MESSAGE_CHARACTERS)),
            _ => None,
        };
        if let Some((call, _)) =
            trial.left.last_call.as_ref().filter(|_| is_first && status == Status::Panicked && run.stand_ins.is_empty())
        {
            explain::add_observation(&mut evidence, student.session.locate_panic(call));
        }
        if mistake.is_none() && trial.got().is_some() && check.claims[case.claim].relation == Relation::Equal {
            let all =
                check.cases.iter().zip(&run.trials).filter(|(case, trial)| !trial.holds(check, case, check.tolerance));
            let wrong = [(case, trial)]
                .into_iter()
                .chain(all)
                .filter_map(|(case, trial)| trial.got().zip(trial.expected(case)));
            explain::add_observation(&mut evidence, observe(&wrong.collect::<Vec<_>>()));
        }
        if !run.stand_ins.is_empty() {
            explain::add_observation(
                &mut evidence,
                Some(format!("The solution stood in for your {}.", explain::names(&run.stand_ins))),
            );
        }
        // The student chooses the text of a panic and the code of an exit, and could put a hidden case in either.
        if heading.hidden && matches!(status, Status::Panicked | Status::Crashed) {
            explain::add_observation(&mut evidence, cause.take());
        }
        let message = match (cause, status) {
            (Some(cause), _) => cause,
            (None, Status::Panicked) => "it panicked on a hidden case".into(),
            (None, Status::Crashed) => "it crashed on a hidden case".into(),
            (None, _) if heading.hidden => "it gave a wrong value on a hidden case".into(),
            (None, _) => explain::one_line(&evidence),
        };
        let mut result = CheckResult { evidence: Some(evidence), ..explain::result(heading, status, message) };
        if let Some(mistake) = mistake {
            explain::name_mistake(&mut result, &self.recording.diagnoses[mistake]);
        }
        Ok(result)
    }
}

fn passed(check: &Check, run: &Run) -> CheckResult {
    let shown = check.cases.iter().zip(&run.trials).filter(|_| check.show);
    let mut lines: Vec<String> = shown
        .filter_map(|(case, trial)| Some(format!("{} = {}", check.claims[case.claim].left.text().trim(), trial.got()?)))
        .collect();
    if !run.culprits.is_empty() {
        let culprits = explain::names(&run.culprits);
        lines.push(format!(
            "It keeps its points: it passes once the solution stands in for {culprits}, which it calls."
        ));
    }
    explain::result(&check.heading, Status::Passed, lines.join("\n"))
}

fn seen<'a>(check: &'a Check, run: &'a Run) -> impl Iterator<Item = Seen<'a>> {
    check.cases.iter().zip(&run.trials).filter_map(|(case, trial)| {
        Some(Seen {
            case,
            tolerance: check.tolerance,
            got: trial.got(),
            passed: trial.status(check, case)? == Status::Passed,
        })
    })
}
