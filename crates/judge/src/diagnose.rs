//! Recognising a known mistake by its values.

use crate::compare;
use crate::recording::Case;
use grader_course::Tolerance;
use grader_value::Value;
use std::collections::BTreeSet;

/// Cases are screened for right solutions only, so two ways to make one mistake may differ on a few.
const AGREEMENT: f64 = 0.9;
/// Wrong values that must match before cases without a value are overlooked.
const STRONG_EVIDENCE: usize = 3;

/// What the student did on one case.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub case: &'a Case,
    pub tolerance: Tolerance,
    pub got: Option<&'a Value>,
    pub passed: bool,
}

impl Seen<'_> {
    /// What the mistake gives here, if it fails here. Several variants may share a diagnosis.
    fn of(&self, mistake: usize) -> impl Iterator<Item = Option<&Value>> {
        self.case.mistakes.iter().filter(move |(index, _)| *index == mistake).map(|(_, value)| value.as_ref())
    }

    /// Whether the student failed here just as the mistake does.
    pub fn fails_as(&self, mistake: usize) -> bool {
        !self.passed
            && self.of(mistake).any(|wrong| match (self.got, wrong) {
                (Some(got), Some(wrong)) => compare::same(got, wrong, self.tolerance),
                (got, wrong) => got.is_none() && wrong.is_none(),
            })
    }
}

/// The one mistake that explains all that was seen of a function or answer.
///
/// One case proves little, since different slips often give the same number; a tie gives nothing.
pub fn diagnose(seen: &[Seen]) -> Option<usize> {
    let failed = seen.iter().filter(|seen| !seen.passed);
    let candidates: BTreeSet<usize> = failed.flat_map(|seen| &seen.case.mistakes).map(|(index, _)| *index).collect();
    let mut fits: Vec<(f64, usize)> =
        candidates.into_iter().filter_map(|mistake| Some((fit(seen, mistake)?, mistake))).collect();
    fits.sort_by(|a, b| b.0.total_cmp(&a.0));
    match fits[..] {
        [(best, _), (next, _), ..] if best == next => None,
        _ => fits.first().map(|(_, mistake)| *mistake),
    }
}

/// The share of telling cases on which the student and the mistake agree, if it is convincing.
fn fit(seen: &[Seen], mistake: usize) -> Option<f64> {
    let (mut telling, mut agreeing, mut same_values, mut overlooked) = (0, 0, 0, 0);
    for seen in seen.iter().filter(|seen| !seen.passed || seen.of(mistake).next().is_some()) {
        if seen.fails_as(mistake) {
            agreeing += 1;
            // Any mistake can panic, or give `false`.
            same_values += usize::from(seen.got.is_some_and(|got| !matches!(got, Value::Bool(_))));
        } else if seen.got.is_none() {
            // A second fault, such as a panic on an edge case, doesn't undo the first.
            overlooked += 1;
            continue;
        }
        telling += 1;
    }
    let share = f64::from(agreeing) / f64::from(telling);
    (share >= AGREEMENT && same_values >= if overlooked == 0 { 1 } else { STRONG_EVIDENCE }).then_some(share)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row is the student's value, then each mistake's. 0 is right.
    fn diagnosis(rows: &[[f64; 3]]) -> Option<usize> {
        let wrong = |row: &[f64; 3]| {
            (0..2).filter(|&m| row[m + 1] != 0.0).map(|m| (m, Some(Value::Float(row[m + 1])))).collect()
        };
        let cases: Vec<_> =
            rows.iter().map(|row| (Case { mistakes: wrong(row), ..Case::default() }, Value::Float(row[0]))).collect();
        let seen = cases.iter().map(|(case, got)| Seen {
            case,
            tolerance: Tolerance::default(),
            got: Some(got),
            passed: *got == Value::Float(0.0),
        });
        diagnose(&seen.collect::<Vec<_>>())
    }

    #[test]
    fn the_mistake_that_agrees_everywhere_is_named() {
        assert_eq!(diagnosis(&[[1.0, 1.0, 1.0], [2.0, 3.0, 2.0]]), Some(1));
    }

    #[test]
    fn a_coincidence_or_a_tie_names_nothing() {
        assert_eq!(diagnosis(&[[1.0, 1.0, 0.0], [5.0, 3.0, 2.0]]), None);
        assert_eq!(diagnosis(&[[1.0, 1.0, 0.0], [0.0, 3.0, 0.0]]), None);
        assert_eq!(diagnosis(&[[1.0, 1.0, 1.0]]), None);
    }
}
