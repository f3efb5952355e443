//! Givens rotations that take in one sample at a time, and steps entry by entry.

use nalgebra::{DMatrix, DVector};
use std::cmp::Ordering;

pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    weighted_ridge(x, y, 1.0, &vec![lambda; x.ncols()].into())
}

pub fn weighted_ridge(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    let (n, d) = x.shape();
    let mut triangle = vec![vec![0.0; d + 1]; d];
    for (j, row) in triangle.iter_mut().enumerate() {
        row[j] = (n as f64 * lambda * weights[j]).sqrt();
    }
    for i in 0..n {
        let mut sample: Vec<f64> = (0..d).map(|j| x[(i, j)]).chain([y[i]]).collect();
        for (j, row) in triangle.iter_mut().enumerate() {
            let length = row[j].hypot(sample[j]);
            if length > 0.0 {
                let (cos, sin) = (row[j] / length, sample[j] / length);
                for (a, b) in row.iter_mut().zip(&mut sample).skip(j) {
                    (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a);
                }
            }
        }
    }
    let mut theta = DVector::zeros(d);
    for (j, row) in triangle.iter().enumerate().rev() {
        let known: f64 = (j + 1..d).map(|k| row[k] * theta[k]).sum();
        theta[j] = (row[d] - known) / row[j];
    }
    theta
}

pub fn l2_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    theta.zip_map(gradient, |t, g| t - eta * g - 2.0 * eta * lambda * t)
}

pub fn l1_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    theta.zip_map(gradient, |t, g| match t.partial_cmp(&0.0) {
        Some(Ordering::Greater) => t - eta * (g + lambda),
        Some(Ordering::Less) => t - eta * (g - lambda),
        _ => -eta * g,
    })
}

pub fn lasso_gd(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    eta: f64,
    steps: usize,
) -> DVector<f64> {
    let (n, d) = x.shape();
    let mut theta = DVector::zeros(d);
    for _ in 0..steps {
        let mut gradient = DVector::zeros(d);
        for i in 0..n {
            let miss = (0..d).map(|j| x[(i, j)] * theta[j]).sum::<f64>() - y[i];
            (0..d).for_each(|j| gradient[j] += 2.0 * miss * x[(i, j)] / n as f64);
        }
        theta = l1_step(&theta, &gradient, eta, lambda);
    }
    theta
}
