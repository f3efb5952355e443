//! Training, validation and test rows.

use crate::random::Random;
use crate::{Error, Result};

/// The numbers of the rows in each part.
///
/// The test rows are the last ⌈n·p/100⌉, and the validation rows the last ⌈m·q/100⌉ of the m that
/// remain. So p = 20 and q = 25 give 60/20/20.
///
/// ```
/// let split = grader_core::Split::in_order(5, 20, 25)?;
/// assert_eq!((split.train, split.validation, split.test), (vec![0, 1, 2], vec![3], vec![4]));
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The rows that parameters are fitted to.
    pub train: Vec<usize>,
    /// The rows that a model is chosen on.
    pub validation: Vec<usize>,
    /// The rows that score the chosen model, once.
    pub test: Vec<usize>,
}

impl Split {
    /// Cuts a list of rows in three, keeping their order.
    pub fn of(rows: &[usize], test_percent: usize, validation_percent: usize) -> Result<Self> {
        if test_percent.max(validation_percent) > 100 {
            return Err(Error::Setting("a percentage", "at most 100"));
        }
        let kept = |count: usize, percent: usize| count - (count * percent).div_ceil(100);
        let (rest, test) = rows.split_at(kept(rows.len(), test_percent));
        let (train, validation) = rest.split_at(kept(rest.len(), validation_percent));
        Ok(Self { train: train.to_vec(), validation: validation.to_vec(), test: test.to_vec() })
    }

    /// Cuts `0..count` as it stands.
    pub fn in_order(count: usize, test_percent: usize, validation_percent: usize) -> Result<Self> {
        let rows: Vec<usize> = (0..count).collect();
        Self::of(&rows, test_percent, validation_percent)
    }

    /// Shuffles `0..count` first. A seed gives the same split on every machine.
    pub fn shuffled(count: usize, test_percent: usize, validation_percent: usize, seed: u64) -> Result<Self> {
        let (mut rows, mut random) = (Vec::from_iter(0..count), Random::new(seed));
        for last in (1..count).rev() {
            rows.swap(last, random.below(last + 1));
        }
        Self::of(&rows, test_percent, validation_percent)
    }
}
