//! Ridge from the singular values of X, weighted ridge by an SVD solve, and steps in place.

use nalgebra::{DMatrix, DVector, SVD};

pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    let svd = SVD::new(x.clone(), true, true);
    let (u, v_t) = (svd.u.unwrap(), svd.v_t.unwrap());
    let mut theta = DVector::zeros(x.ncols());
    for (i, s) in svd.singular_values.iter().enumerate() {
        theta +=
            v_t.row(i).transpose() * (s * u.column(i).dot(y) / (s * s + lambda * y.len() as f64));
    }
    theta
}

pub fn weighted_ridge(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    let mut system = x.tr_mul(x);
    for (j, weight) in weights.iter().enumerate() {
        system[(j, j)] += lambda * weight * y.len() as f64;
    }
    SVD::new(system, true, true)
        .solve(&x.tr_mul(y), 1e-14)
        .unwrap()
}

pub fn l2_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    let mut next = theta.clone();
    next.axpy(-eta, gradient, 1.0 - 2.0 * lambda * eta);
    next
}

pub fn l1_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    let mut next = theta - gradient * eta;
    for (entry, old) in next.iter_mut().zip(theta).filter(|(_, old)| **old != 0.0) {
        *entry -= (eta * lambda).copysign(*old);
    }
    next
}

pub fn lasso_gd(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    eta: f64,
    steps: usize,
) -> DVector<f64> {
    let mut theta = DVector::from_element(x.ncols(), 0.0);
    for _ in 1..=steps {
        let residuals = y - x * &theta;
        theta = l1_step(
            &theta,
            &(-2.0 * x.tr_mul(&residuals) / y.len() as f64),
            eta,
            lambda,
        );
    }
    theta
}
