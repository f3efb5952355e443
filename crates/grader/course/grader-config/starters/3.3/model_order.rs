//! Exercise 3.3: choosing the order of a polynomial. The theory is in `model_order.md`.
//!
//! Inputs are non-empty and finite, and every fit has one solution. Values of x may repeat.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::{DMatrix, DVector};

/// The matrix with one row per value of `x`, and the columns 1, x, …, x^order.
pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    todo!()
}

/// The θ that minimises ‖Xθ − y‖². X has one row per sample, and full column rank.
pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    todo!()
}

/// The mean absolute error, on the held points, of the polynomial of this order that is fitted
/// to the training points by least squares.
pub fn holdout_error(
    train_x: &[f64],
    train_y: &[f64],
    held_x: &[f64],
    held_y: &[f64],
    order: usize,
) -> f64 {
    todo!()
}

/// The mean absolute error when each point in turn is held out, and a polynomial of this order
/// is fitted to the others.
pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    todo!()
}

/// The order in `0..=max_order` with the least leave-one-out error. The lowest wins a tie.
pub fn select_order(x: &[f64], y: &[f64], max_order: usize) -> usize {
    todo!()
}
