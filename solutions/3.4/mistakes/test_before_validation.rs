//! The test part comes before the validation part
//!
//! The parts are right. The function's comment gives their order.

pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let (rest, test) = cut(shuffled, test_percent);
    let (train, validation) = cut(&rest, validation_percent);
    (train, test, validation)
}
