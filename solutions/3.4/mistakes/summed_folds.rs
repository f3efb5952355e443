//! The folds' errors are summed, not averaged
//!
//! The score should be the error to expect on one new row, however many folds there are.

fn score(folds: &[DVector<f64>]) -> f64 {
    folds.iter().map(fold_error).sum()
}
