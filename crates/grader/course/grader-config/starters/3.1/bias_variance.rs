//! Exercise 3.1: the bias–variance decomposition. The theory is in `bias_variance.md`.
//!
//! Inputs are non-empty and finite. An expectation is the mean over the samples at hand, so every
//! variance is divided by their count.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::{DMatrix, DVector};

/// The variance of the samples, and their squared bias about `a`.
///
/// The two add up to the mean of (x − a)².
pub fn variance_and_bias(samples: &[f64], a: f64) -> (f64, f64) {
    todo!()
}

/// The mean predictor h̄ at each test point.
///
/// `predictions` has one row per training set, and one column per test point.
pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    todo!()
}

/// The variance, the squared bias and the noise, each averaged over the test points.
///
/// `predictions` has one row per training set, and `labels` one row per draw of y. Both have one
/// column per test point, but their numbers of rows may differ. h* is the mean of a column of
/// `labels`.
pub fn decompose(predictions: &DMatrix<f64>, labels: &DMatrix<f64>) -> (f64, f64, f64) {
    todo!()
}
