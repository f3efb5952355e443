//! How a class did on each check, and which mistakes it made.

use grader_report::{ExerciseResult, Points, Status};
use std::collections::{BTreeMap, BTreeSet};

/// The counts for one exercise, over the students who have a score for it.
#[derive(Debug, Default)]
pub struct Tally {
    /// The spec's title.
    pub title: String,
    /// What it is worth.
    pub max_score: Points,
    /// How many students were counted.
    pub students: usize,
    /// The sum of their scores.
    pub total: Points,
    /// In the spec's order.
    pub checks: Vec<CheckTally>,
    /// Each known mistake, by its name.
    pub mistakes: BTreeMap<String, MistakeTally>,
}

/// The counts for one check.
#[derive(Debug)]
pub struct CheckTally {
    /// The claim.
    pub name: String,
    /// Whether its cases are secret.
    pub hidden: bool,
    /// How many have a score.
    pub scored: usize,
    /// How many have all its points.
    pub passed: usize,
    /// How many of the others have each verdict.
    pub others: Vec<(Status, usize)>,
}

/// The count for one known mistake.
#[derive(Debug)]
pub struct MistakeTally {
    /// What the student is told.
    pub explanation: String,
    /// How many students made it, on one check or more.
    pub students: usize,
}

impl Tally {
    pub(crate) fn add(&mut self, result: &ExerciseResult) {
        if self.students == 0 {
            (self.title, self.max_score) = (result.title.clone(), result.max_score);
            let checks = result.checks.iter();
            self.checks = checks
                .map(|check| CheckTally {
                    name: check.name.clone(),
                    hidden: check.hidden,
                    scored: 0,
                    passed: 0,
                    others: Vec::new(),
                })
                .collect();
        }
        self.students += 1;
        self.total = self.total + result.score;
        let mut made = BTreeSet::new();
        for (tally, check) in self.checks.iter_mut().zip(&result.checks) {
            tally.scored += usize::from(check.score.is_some());
            if check.score == Some(check.max_score) && !check.status.is_failure() {
                tally.passed += 1;
            } else if let Some((_, count)) = tally.others.iter_mut().find(|(status, _)| *status == check.status) {
                *count += 1;
            } else {
                tally.others.push((check.status, 1));
            }
            if let Some((name, explanation)) = check.named_mistake().filter(|(name, _)| made.insert(*name)) {
                let first = || MistakeTally { explanation: explanation.into(), students: 0 };
                self.mistakes.entry(name.into()).or_insert_with(first).students += 1;
            }
        }
    }
}
