//! The parts hold positions, not the entries of `shuffled`
//!
//! That undoes the shuffle. If the file is sorted by date, the test set is then its last days.

pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let (rest, test) = cut(&Vec::from_iter(0..shuffled.len()), test_percent);
    let (train, validation) = cut(&rest, validation_percent);
    (train, validation, test)
}
