//! Exercise 2: the gradient of logistic regression.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::{DMatrix, DVector};

/// The gradient in θ of the mean cross-entropy. `x` has one row per sample, and each label is 0 or 1.
pub fn gradient(x: &DMatrix<f64>, y: &DVector<f64>, theta: &DVector<f64>) -> DVector<f64> {
    todo!()
}
