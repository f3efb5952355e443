//! A rounding error gets into the ceiling
//!
//! A float cannot hold 0.28 exactly, so 25.0 * 0.28 is 7.000000000000001, and its ceiling is 8.
//! Multiply before you divide, or stay in whole numbers.

fn share(count: usize, percent: usize) -> usize {
    (count as f64 * (percent as f64 / 100.0)).ceil() as usize
}
