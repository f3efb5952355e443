//! Trying a check's cases on one program.

use crate::evaluate::{Evaluated, Evaluator, Outcome};
use crate::recording::{Case, Check};
use crate::staff::Callee;
use crate::{Result, compare};
use grader_course::Tolerance;
use grader_report::Status;
use grader_value::Value;

/// What a program did on one case.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The claim's left side, or whichever side gave no value.
    pub left: Evaluated,
    /// The right side, if that calls the program too.
    right: Option<Value>,
}

impl Trial {
    pub fn got(&self) -> Option<&Value> {
        match &self.left.outcome {
            Outcome::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn expected<'a>(&'a self, case: &'a Case) -> Option<&'a Value> {
        self.right.as_ref().or(case.expected.as_ref())
    }

    pub fn holds(&self, check: &Check, case: &Case, tolerance: Tolerance) -> bool {
        let relation = check.claims[case.claim].relation;
        self.got()
            .zip(self.expected(case))
            .is_some_and(|(got, expected)| compare::holds(got, relation, expected, tolerance))
    }

    /// The verdict, or `None` if the case was not run.
    pub fn status(&self, check: &Check, case: &Case) -> Option<Status> {
        match &self.left.outcome {
            Outcome::NotRun => None,
            Outcome::Failed(failure) => Some(failure.status),
            _ if self.holds(check, case, check.tolerance) => Some(Status::Passed),
            _ => Some(Status::Failed),
        }
    }
}

/// The position of the smallest case that failed. Cases are left unrun only after one has.
pub fn first_failure(check: &Check, trials: &[Trial]) -> Option<usize> {
    let statuses: Vec<_> = check.cases.iter().zip(trials).map(|(case, trial)| trial.status(check, case)).collect();
    let failed = statuses.iter().position(|status| status.is_some_and(Status::is_failure));
    failed.or_else(|| statuses.iter().position(Option::is_none))
}

/// Tries the cases on `subject`, within what is left of its limits.
pub fn run(evaluator: &mut Evaluator, subject: &mut Callee, check: &Check, cases: &[Case]) -> Result<Vec<Trial>> {
    let sides = |case: &Case| check.claims[case.claim].formulas();
    let formulas: Vec<_> = cases.iter().flat_map(|case| sides(case).map(|side| (side, &case.symbols))).collect();
    let mut evaluated = evaluator.evaluate(&formulas, Some(subject))?.into_iter();
    let trial = |case: &Case| {
        let left = evaluated.next()?;
        let right = check.claims[case.claim].right.as_ref().and_then(|_| evaluated.next());
        Some(match right {
            Some(Evaluated { outcome: Outcome::Value(right), .. }) => Trial { left, right: Some(right) },
            Some(right) if matches!(left.outcome, Outcome::Value(_) | Outcome::NotRun) => {
                Trial { left: right, right: None }
            }
            _ => Trial { left, right: None },
        })
    };
    Ok(cases.iter().filter_map(trial).collect())
}
