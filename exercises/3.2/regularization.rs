//! Exercise 3.2: ridge and LASSO. The theory is in `regularization.md`.
//!
//! X has one row per sample, and N rows. Every parameter is penalised, and no column is added.
//! Inputs are non-empty and finite, λ is not negative, and every fit has one solution.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::{DMatrix, DVector};

/// The θ that minimises (1/N)‖Xθ − y‖² + λ‖θ‖².
///
/// With λ > 0, X may be wide or have dependent columns. With λ = 0 it has full column rank.
pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    todo!()
}

/// The θ that minimises (1/N)‖Xθ − y‖² + λ Σ wᵢθᵢ².
///
/// There is one weight for each column of X. A weight may be zero, but not negative.
pub fn weighted_ridge(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    todo!()
}

/// θ after one step of gradient descent, of size η, on f(θ) + λ‖θ‖². `gradient` is ∇f at θ.
pub fn l2_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    todo!()
}

/// θ after one step of gradient descent, of size η, on f(θ) + λ‖θ‖₁. `gradient` is ∇f at θ.
///
/// Take sign(0) = 0.
pub fn l1_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    todo!()
}

/// θ after exactly `steps` steps of [`l1_step`] from θ = 0, for f(θ) = (1/N)‖Xθ − y‖².
///
/// A parameter that steps across zero is not clipped.
pub fn lasso_gd(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    eta: f64,
    steps: usize,
) -> DVector<f64> {
    todo!()
}
