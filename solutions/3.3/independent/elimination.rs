//! Gaussian elimination on sums of products, with Horner's rule for predictions.

use nalgebra::{DMatrix, DVector};

pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    let mut design = DMatrix::from_element(x.len(), order + 1, 1.0);
    for (i, value) in x.iter().enumerate() {
        for j in 1..=order {
            design[(i, j)] = design[(i, j - 1)] * value;
        }
    }
    design
}

pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    let d = x.ncols();
    let columns: Vec<&[f64]> = x
        .as_slice()
        .chunks(x.nrows())
        .chain([y.as_slice()])
        .collect();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let equation = |i: usize| columns.iter().map(|other| dot(columns[i], other)).collect();
    let mut rows: Vec<Vec<f64>> = (0..d).map(equation).collect();
    for i in 0..d {
        let pivot = rows[i].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(j, _)| *j != i) {
            let factor = row[i] / pivot[i];
            row.iter_mut()
                .zip(&pivot)
                .for_each(|(entry, p)| *entry -= factor * p);
        }
    }
    DVector::from_fn(d, |i, _| rows[i][d] / rows[i][i])
}

pub fn holdout_error(
    train_x: &[f64],
    train_y: &[f64],
    held_x: &[f64],
    held_y: &[f64],
    order: usize,
) -> f64 {
    let theta = least_squares(&design_matrix(train_x, order), &train_y.to_vec().into());
    let mut total = 0.0;
    for (x, y) in held_x.iter().zip(held_y) {
        total += (y - theta.as_slice().iter().rfold(0.0, |sum, t| sum * x + t)).abs();
    }
    total / held_x.len() as f64
}

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let (mut x, mut y) = (x.to_vec(), y.to_vec());
    let mut mean = 0.0;
    for _ in 0..x.len() {
        mean += holdout_error(&x[1..], &y[1..], &x[..1], &y[..1], order) / x.len() as f64;
        x.rotate_left(1);
        y.rotate_left(1);
    }
    mean
}

pub fn select_order(x: &[f64], y: &[f64], max_order: usize) -> usize {
    let mut best = (0, f64::INFINITY);
    for order in 0..=max_order {
        let error = leave_one_out(x, y, order);
        if error < best.1 {
            best = (order, error);
        }
    }
    best.0
}
