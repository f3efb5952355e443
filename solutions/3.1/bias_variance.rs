//! Exercise 3.1: the bias–variance decomposition. The theory is in `bias_variance.md`.
//!
//! Inputs are non-empty and finite. An expectation is the mean over the samples at hand, so every
//! variance is divided by their count.

use nalgebra::{DMatrix, DVector};

/// The variance of the samples, and their squared bias about `a`.
///
/// The two add up to the mean of (x − a)².
pub fn variance_and_bias(samples: &[f64], a: f64) -> (f64, f64) {
    (variance(samples), squared_bias(samples, a))
}

/// The mean predictor h̄ at each test point.
///
/// `predictions` has one row per training set, and one column per test point.
pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    predictions.row_mean_tr()
}

/// The variance, the squared bias and the noise, each averaged over the test points.
///
/// `predictions` has one row per training set, and `labels` one row per draw of y. Both have one
/// column per test point, but their numbers of rows may differ. h* is the mean of a column of
/// `labels`.
pub fn decompose(predictions: &DMatrix<f64>, labels: &DMatrix<f64>) -> (f64, f64, f64) {
    let points = 0..predictions.ncols();
    let terms: Vec<_> = points
        .map(|j| terms_at(column(predictions, j), column(labels, j)))
        .collect();
    average(&terms)
}

/// The variance, the squared bias and the noise at one test point.
fn terms_at(predictions: &[f64], labels: &[f64]) -> (f64, f64, f64) {
    let (spread, bias) = variance_and_bias(predictions, mean(labels));
    (spread, bias, variance(labels))
}

fn average(terms: &[(f64, f64, f64)]) -> (f64, f64, f64) {
    let count = terms.len() as f64;
    let (spread, bias, noise) = total(terms);
    (spread / count, bias / count, noise / count)
}

fn total(terms: &[(f64, f64, f64)]) -> (f64, f64, f64) {
    terms.iter().fold((0.0, 0.0, 0.0), |sum, term| {
        (sum.0 + term.0, sum.1 + term.1, sum.2 + term.2)
    })
}

fn variance(samples: &[f64]) -> f64 {
    squares_about(samples, mean(samples)) / samples.len() as f64
}

fn squared_bias(samples: &[f64], a: f64) -> f64 {
    (mean(samples) - a).powi(2)
}

fn squares_about(samples: &[f64], centre: f64) -> f64 {
    samples.iter().map(|x| (x - centre).powi(2)).sum()
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

/// nalgebra stores a matrix column by column.
fn column(matrix: &DMatrix<f64>, j: usize) -> &[f64] {
    &matrix.as_slice()[j * matrix.nrows()..][..matrix.nrows()]
}
