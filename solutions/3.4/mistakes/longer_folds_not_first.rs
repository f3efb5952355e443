//! The longer folds are not the first ones
//!
//! Your folds have the right sizes, in another order. The function's comment says which get the
//! extra rows.

fn fold_start(n: usize, k: usize, fold: usize) -> usize {
    fold * n / k
}
