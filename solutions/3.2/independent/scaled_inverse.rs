//! The inverse of the mean normal equations, and descent on a precomputed Hessian.

use nalgebra::{DMatrix, DVector};

type Matrix = DMatrix<f64>;
type Vector = DVector<f64>;

pub fn ridge(x: &Matrix, y: &Vector, lambda: f64) -> Vector {
    weighted_ridge(x, y, lambda, &Vector::from_element(x.ncols(), 1.0))
}

pub fn weighted_ridge(x: &Matrix, y: &Vector, lambda: f64, weights: &Vector) -> Vector {
    let n = y.len() as f64;
    let inverse = (x.tr_mul(x) / n + lambda * Matrix::from_diagonal(weights)).try_inverse();
    inverse.unwrap() * (x.tr_mul(y) / n)
}

pub fn l2_step(theta: &Vector, gradient: &Vector, eta: f64, lambda: f64) -> Vector {
    (1.0 - 2.0 * eta * lambda) * theta - eta * gradient
}

pub fn l1_step(theta: &Vector, gradient: &Vector, eta: f64, lambda: f64) -> Vector {
    let signs = theta.map(|t| f64::from(i8::from(t > 0.0) - i8::from(t < 0.0)));
    theta - eta * gradient - eta * lambda * signs
}

pub fn lasso_gd(x: &Matrix, y: &Vector, lambda: f64, eta: f64, steps: usize) -> Vector {
    let scaled = x.transpose() * (2.0 / y.len() as f64);
    let (hessian, pull) = (&scaled * x, &scaled * y);
    (0..steps).fold(Vector::zeros(x.ncols()), |theta, _| {
        l1_step(&theta, &(&hessian * &theta - &pull), eta, lambda)
    })
}
