//! The rows are dealt out in turn
//!
//! The sizes are right, but here a fold is a run of neighbouring rows.

pub fn k_folds(n: usize, k: usize) -> Vec<Vec<usize>> {
    (0..k).map(|fold| (fold..n).step_by(k).collect()).collect()
}
