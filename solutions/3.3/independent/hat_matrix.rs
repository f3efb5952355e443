//! An explicit inverse, and leave-one-out from the diagonal of the hat matrix with no refitting.

use nalgebra::{DMatrix, DVector};

pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    let x = DVector::from_row_slice(x);
    let columns: Vec<_> = (0..=order).map(|p| x.map(|v| v.powf(p as f64))).collect();
    DMatrix::from_columns(&columns)
}

fn left_inverse(x: &DMatrix<f64>) -> DMatrix<f64> {
    let n = x.nrows() as f64;
    (x.tr_mul(x) / n).try_inverse().unwrap() * x.transpose() / n
}

pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    left_inverse(x) * y
}

pub fn holdout_error(
    train_x: &[f64],
    train_y: &[f64],
    held_x: &[f64],
    held_y: &[f64],
    order: usize,
) -> f64 {
    let smoother = design_matrix(held_x, order) * left_inverse(&design_matrix(train_x, order));
    (smoother * DVector::from_row_slice(train_y) - DVector::from_row_slice(held_y))
        .abs()
        .mean()
}

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let (design, y) = (design_matrix(x, order), DVector::from_row_slice(y));
    let hat = &design * left_inverse(&design);
    let residuals = &y - &hat * &y;
    residuals
        .component_div(&hat.diagonal().map(|h| 1.0 - h))
        .abs()
        .mean()
}

pub fn select_order(x: &[f64], y: &[f64], max_order: usize) -> usize {
    DVector::from_fn(max_order + 1, |order, _| leave_one_out(x, y, order))
        .argmin()
        .0
}
