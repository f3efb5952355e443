//! Looking for a smaller failing case than the recorded ones. It never changes a score.

use crate::draw::Tape;
use crate::evaluate::{Evaluator, is_fatal};
use crate::record::Recorder;
use crate::recording::{Case, Check};
use crate::staff::{Callee, Staff};
use crate::trial::{self, Trial};
use crate::{Error, Result};
use grader_report::Status;
use proptest::num::i64::BinarySearch;
use proptest::strategy::ValueTree;

/// A case of this many numbers, at most one of them a fraction, can be checked by hand as it is.
const SMALL_ENOUGH: usize = 8;
/// Candidates tried, at most.
const ATTEMPTS: usize = 60;

struct Shrinker<'a, 'b> {
    recorder: Recorder<'a>,
    evaluator: Evaluator<'a>,
    student: &'b mut Callee,
    check: &'b Check,
    status: Status,
    attempts: usize,
    best: (Case, Trial),
}

/// A case that fails as this one does, and is no larger.
pub fn shrink<'a>(
    staff: &'a Staff<'a>,
    student: &mut Callee,
    check: &Check,
    failing: (Case, Trial),
) -> Result<(Case, Trial)> {
    let status =
        failing.1.status(check, &failing.0).filter(|status| matches!(status, Status::Failed | Status::Panicked));
    let Some(status) = status.filter(|_| staff.has_solution() && failing.0.draw.is_some() && !is_small(&failing.0))
    else {
        return Ok(failing);
    };
    student.session.reset_limits();
    let mut shrinker = Shrinker {
        recorder: Recorder::new(staff)?,
        evaluator: Evaluator::new(staff),
        student,
        check,
        status,
        attempts: 0,
        best: failing,
    };
    shrinker.run()?;
    Ok(shrinker.best)
}

fn is_small(case: &Case) -> bool {
    let (numbers, fractions, _) = case.weight();
    numbers <= SMALL_ENOUGH && fractions <= 1
}

impl Shrinker<'_, '_> {
    fn tape(&self) -> Tape {
        self.best.0.draw.clone().unwrap_or_default()
    }

    fn run(&mut self) -> Result<()> {
        if let Some(coarser) = self.tape().coarser() {
            self.adopt(&coarser)?;
        }
        // Sizes are declared first, so they shrink first.
        for row in 0..self.tape().rows.len() {
            let mut place = 0;
            while self.attempts < ATTEMPTS && !is_small(&self.best.0) && place < self.tape().rows[row].len() {
                self.shrink_choice(row, place)?;
                place += 1;
            }
        }
        Ok(())
    }

    fn shrink_choice(&mut self, row: usize, place: usize) -> Result<()> {
        let mut tape = self.tape();
        let mut search = BinarySearch::new(tape.rows[row][place].offset);
        let mut has_moved = search.simplify();
        while has_moved && self.attempts < ATTEMPTS {
            tape.rows[row][place].offset = search.current();
            has_moved = if self.adopt(&tape)? { search.simplify() } else { search.complicate() };
        }
        Ok(())
    }

    /// Takes the tape's case if it is smaller, fair, and fails in the same way.
    fn adopt(&mut self, tape: &Tape) -> Result<bool> {
        self.attempts += 1;
        let Some(case) =
            or_none(self.recorder.replay(self.check, tape))?.filter(|case| case.weight() < self.best.0.weight())
        else {
            return Ok(false);
        };
        let Some(trial) = trial::run(&mut self.evaluator, self.student, self.check, std::slice::from_ref(&case))?.pop()
        else {
            return Ok(false);
        };
        match trial.status(self.check, &case) {
            Some(status) if status == self.status => {}
            Some(status) if !is_fatal(status) => return Ok(false),
            _ => {
                self.attempts = ATTEMPTS;
                return Ok(false);
            }
        }
        // Screening may spread the expected value, so the verdict is looked at again.
        let fair = or_none(self.recorder.if_fair(self.check, case))?
            .filter(|case| trial.status(self.check, case) == Some(self.status));
        Ok(fair.map(|case| self.best = (case, trial)).is_some())
    }
}

/// A shrunk tape can reach inputs on which the spec's formulas have no value. Those are no cases.
fn or_none(case: Result<Option<Case>>) -> Result<Option<Case>> {
    match case {
        Err(Error::Course(_)) => Ok(None),
        other => other,
    }
}
