//! The validation share is taken of all the rows
//!
//! The test rows are put aside first, and the second percentage is of what is left.

pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let (mut train, test) = cut(shuffled, test_percent);
    let validation = train.split_off(train.len() - share(shuffled.len(), validation_percent));
    (train, validation, test)
}
