//! What must hold whichever seed a class gets.

use super::Proof;
use crate::record::{Recorder, Request, Screened, gather};
use crate::recording::Recording;
use crate::{Result, explain};
use grader_course::Problems;
use grader_course::plan::{CodeMistake, Program};
use grader_report::{CheckResult, Status};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The share of a check's cases that screening may drop.
const MOST_DROPPED: f64 = 0.2;

/// A file and what went wrong with it, and the problem that says so.
type Finding = ((String, String), Problems);

impl Proof<'_> {
    /// Right solutions pass, screening drops little, and the `elusive` mistakes, which only
    /// hidden checks catch, are caught.
    pub(super) fn holds_on_every_seed(&self, seeds: u64, elusive: &[&CodeMistake]) -> Result<()> {
        let attempt = |recorder: &mut _, seed| self.try_seed(recorder, seed, elusive);
        let outcomes: Vec<_> = (0..seeds).into_par_iter().map_init(|| None, attempt).collect();
        let mut problems = Problems::default();
        // Each is reported once, on the first seed that shows it.
        let mut findings: BTreeMap<(String, String), Problems> = BTreeMap::new();
        let mut totals: BTreeMap<(String, String), (usize, usize)> = BTreeMap::new();
        for outcome in outcomes {
            let mut later = Problems::default();
            let noted = if problems.list().is_empty() { &mut problems } else { &mut later };
            let Some((screened, found)) = gather(noted, outcome)? else { continue };
            for Screened { check, inputs, drawn, dropped, solution_failure } in screened {
                if let Some(why) = solution_failure {
                    let advice = "If the case is ill-conditioned or a near tie, exclude it by `fair`";
                    let problem = self.at_check(&check, format!("{why}\n{advice}"));
                    findings.entry((String::new(), check.clone())).or_insert(problem);
                }
                let total = totals.entry((check, inputs)).or_default();
                *total = (total.0 + drawn, total.1 + dropped);
            }
            for (key, finding) in found {
                findings.entry(key).or_insert(finding);
            }
        }
        findings.into_values().for_each(|finding| problems.add(finding));
        for ((check, inputs), (drawn, dropped)) in totals {
            if drops_too_many(drawn, dropped) {
                let share = format!("screening drops {dropped} of {drawn} cases of `{inputs}`, and may drop a fifth");
                problems.add(self.at_check(&check, format!("this check is partly vacuous: {share}")));
            }
        }
        Ok(problems.or(())?)
    }

    fn try_seed<'s>(
        &'s self,
        recorder: &mut Option<Recorder<'s>>,
        seed: u64,
        elusive: &[&CodeMistake],
    ) -> Result<(Vec<Screened>, Vec<Finding>)> {
        let recorder = match recorder {
            Some(recorder) => recorder,
            None => recorder.insert(Recorder::new(self.staff)?),
        };
        let mut recording =
            recorder.record(Request { visible_seed: seed, hidden_seed: Some(seed), feedback: false })?;
        // Those that screen pass the drawn cases by construction, and the fixed ones don't depend on the seed.
        let files: Vec<&Program> =
            if seed == 0 { self.right_solutions().collect() } else { self.plan.independent.iter().collect() };
        let mut found = Vec::new();
        for file in files {
            found.extend(self.lost_checks(&recording, file)?.into_iter().map(|check| loss(file, check, seed)));
        }
        recording.checks.retain(|check| check.heading.hidden);
        for CodeMistake { program, diagnosis, .. } in elusive {
            if self.lost_checks(&recording, program)?.is_empty() {
                let why = format!(
                    "{}: the mistake \"{}\" is not caught on seed {seed}; give a hidden check more cases that show it",
                    program.path, diagnosis.name
                );
                found.push(((program.path.clone(), String::new()), Problems::one(why)));
            }
        }
        Ok((std::mem::take(&mut recorder.screened), found))
    }

    fn lost_checks(&self, recording: &Recording, file: &Program) -> Result<Vec<CheckResult>> {
        let mut checks = self.judge(recording, &file.source, self.staff.exercise.limits)?.checks;
        checks.retain(|check| check.status != Status::Passed);
        Ok(checks)
    }
}

fn loss(file: &Program, check: CheckResult, seed: u64) -> Finding {
    // For a wrong value on a visible check, the message is the evidence already.
    let detail = check.evidence.as_ref().filter(|_| check.hidden || check.status != Status::Failed);
    let detail = detail.map(|evidence| format!("\n{}", explain::one_line(evidence))).unwrap_or_default();
    let why = format!(
        "{}: this right solution loses \"{}\" on seed {seed}: {}{detail}",
        file.path, check.name, check.message
    );
    let cause = if check.evidence.is_some() { check.name } else { check.message };
    ((file.path.clone(), cause), Problems::one(why))
}

/// A small sample gets the benefit of two standard deviations, or a sound check would fail by chance.
fn drops_too_many(drawn: usize, dropped: usize) -> bool {
    let allowed = drawn as f64 * MOST_DROPPED;
    dropped as f64 > allowed + 2.0 * (allowed * (1.0 - MOST_DROPPED)).sqrt()
}
