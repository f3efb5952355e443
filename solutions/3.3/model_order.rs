//! Exercise 3.3: choosing the order of a polynomial. The theory is in `model_order.md`.
//!
//! Inputs are non-empty and finite, and every fit has one solution. Values of x may repeat.

use nalgebra::{DMatrix, DVector};

/// The matrix with one row per value of `x`, and the columns 1, x, …, x^order.
pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    DMatrix::from_fn(x.len(), order + 1, |i, power| x[i].powi(power as i32))
}

/// The θ that minimises ‖Xθ − y‖². X has one row per sample, and full column rank.
pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    let transposed = x.transpose();
    let factors = (&transposed * x)
        .cholesky()
        .expect("X has full column rank");
    factors.solve(&(transposed * y))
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
    let theta = fit(train_x, train_y, order);
    mean_error(&misses(&theta, held_x, held_y))
}

/// The mean absolute error when each point in turn is held out, and a polynomial of this order
/// is fitted to the others.
pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let fold = |i| holdout_error(&without(x, i), &without(y, i), &[x[i]], &[y[i]], order);
    (0..x.len()).map(fold).sum::<f64>() / x.len() as f64
}

/// The order in `0..=max_order` with the least leave-one-out error. The lowest wins a tie.
pub fn select_order(x: &[f64], y: &[f64], max_order: usize) -> usize {
    first_least((0..=max_order).map(|order| leave_one_out(x, y, order)))
}

fn fit(x: &[f64], y: &[f64], order: usize) -> DVector<f64> {
    least_squares(&design_matrix(x, order), &DVector::from_column_slice(y))
}

/// Prediction minus label, at each point.
fn misses(theta: &DVector<f64>, x: &[f64], y: &[f64]) -> Vec<f64> {
    let predicted = design_matrix(x, theta.len() - 1) * theta;
    (0..y.len()).map(|i| predicted[i] - y[i]).collect()
}

fn mean_error(misses: &[f64]) -> f64 {
    misses.iter().map(|miss| miss.abs()).sum::<f64>() / misses.len() as f64
}

fn without(values: &[f64], index: usize) -> Vec<f64> {
    [&values[..index], &values[index + 1..]].concat()
}

/// The position of the least error. Of equal ones, `min_by` keeps the first.
fn first_least(errors: impl Iterator<Item = f64>) -> usize {
    let least = errors.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    least.expect("there is a candidate").0
}
