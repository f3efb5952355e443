//! Exercise 3.4: splits and K-fold cross-validation. The theory is in `cross_validation.md`.
//!
//! X has one row per sample. Inputs are non-empty and finite, λ is not negative, 2 ≤ k ≤ n, and
//! every fit has one solution.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::{DMatrix, DVector};

/// The training, validation and test parts of `shuffled`, each in its order there.
///
/// Of n entries, the test part is the last ⌈n · test_percent / 100⌉. Of the m that remain, the
/// validation part is the last ⌈m · validation_percent / 100⌉. A percentage is from 0 to 100.
pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    todo!()
}

/// The rows `0..n` in k consecutive runs. The first n mod k runs are one longer than the others.
pub fn k_folds(n: usize, k: usize) -> Vec<Vec<usize>> {
    todo!()
}

/// The mean, over the folds of [`k_folds`], of the mean squared error on the fold.
///
/// Each fold is scored by the θ that minimises (1/N)‖Xθ − y‖² + λ‖θ‖² on the N rows outside it.
/// No column is added. With λ > 0, those rows may be fewer than the columns.
pub fn cross_validate(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, k: usize) -> f64 {
    todo!()
}

/// The candidate with the least error by [`cross_validate`].
///
/// The candidates come in any order, and the first wins a tie.
pub fn select_lambda(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> f64 {
    todo!()
}
