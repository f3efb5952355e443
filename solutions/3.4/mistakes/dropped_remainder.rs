//! The remainder is dropped
//!
//! When k does not divide n, the last rows are in none of your folds. Every row must be held out
//! exactly once.

fn fold_start(n: usize, k: usize, fold: usize) -> usize {
    fold * (n / k)
}
