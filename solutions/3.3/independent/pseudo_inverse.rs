//! The pseudo-inverse of X, with folds cut from one design matrix.

use nalgebra::{DMatrix, DVector};

pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    let powers = |&x: &f64| std::iter::successors(Some(1.0), move |p| Some(p * x)).take(order + 1);
    DMatrix::from_row_iterator(x.len(), order + 1, x.iter().flat_map(powers))
}

pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    x.clone().pseudo_inverse(1e-10).unwrap() * y
}

pub fn holdout_error(
    train_x: &[f64],
    train_y: &[f64],
    held_x: &[f64],
    held_y: &[f64],
    order: usize,
) -> f64 {
    let theta = least_squares(
        &design_matrix(train_x, order),
        &DVector::from_vec(train_y.to_vec()),
    );
    let residuals = DVector::from_vec(held_y.to_vec()) - design_matrix(held_x, order) * theta;
    residuals.lp_norm(1) / held_y.len() as f64
}

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let (design, labels) = (design_matrix(x, order), DVector::from_vec(y.to_vec()));
    let errors = DVector::from_fn(x.len(), |i, _| {
        let theta = least_squares(&design.clone().remove_row(i), &labels.clone().remove_row(i));
        ((design.row(i) * theta)[0] - y[i]).abs()
    });
    errors.mean()
}

pub fn select_order(x: &[f64], y: &[f64], max_order: usize) -> usize {
    let mut ranked: Vec<_> = (0..=max_order)
        .map(|order| (leave_one_out(x, y, order), order))
        .collect();
    ranked.sort_by(|a, b| a.partial_cmp(b).unwrap());
    ranked[0].1
}
