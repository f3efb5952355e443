//! A whole number is rounded up too
//!
//! Adding 1 after an integer division is a ceiling only when there was a remainder.

fn share(count: usize, percent: usize) -> usize {
    (count * percent / 100 + 1).min(count)
}
