//! Exercise 3.5: how long a taxi ride takes. The theory is in `taxi.md`.
//!
//! A matrix has one row per sample. Inputs are non-empty and finite, λ is not negative, and every
//! fit has one solution.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::{DMatrix, DVector};

/// The root of the mean squared error.
pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    todo!()
}

/// For each ride: its straight-line distance, 1, e, n, e·n, e², n², where (e, n) is the pickup.
///
/// A ride is a row of pickup easting, pickup northing, drop-off easting and drop-off northing.
/// They are in km, and already measured from the centre of the map.
pub fn baseline_features(rides: &DMatrix<f64>) -> DMatrix<f64> {
    todo!()
}

/// One column for each product of x's columns whose total degree is at most `order`.
///
/// x may have any number of columns. The constant comes first, and the rest in any order. For
/// columns a and b, order 2 gives 1, a, b, a², ab, b².
pub fn polynomial_features(x: &DMatrix<f64>, order: usize) -> DMatrix<f64> {
    todo!()
}

/// `other`, with each column less its mean in `train`, and divided by its standard deviation in
/// `train`. The variance is divided by the count.
///
/// If a column's entries in `train` are all equal, that column of `other` is left as it is.
pub fn standardize(train: &DMatrix<f64>, other: &DMatrix<f64>) -> DMatrix<f64> {
    todo!()
}

/// The RMSE on the training rows, and on the held rows, of a polynomial model.
///
/// Its features are [`polynomial_features`], standardised by the N training rows. Its θ minimises
/// (1/N)‖Xθ − y‖² + λ Σ θᵢ² on those rows, where the sum leaves out the first parameter, the
/// constant's. So λ = 0 is plain least squares.
pub fn fit_and_score(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    order: usize,
    lambda: f64,
) -> (f64, f64) {
    todo!()
}

/// The order in `0..=max_order` with the least held RMSE at λ = 0. The lowest wins a tie.
pub fn best_order(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    max_order: usize,
) -> usize {
    todo!()
}
