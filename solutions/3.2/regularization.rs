//! Exercise 3.2: ridge and LASSO. The theory is in `regularization.md`.
//!
//! X has one row per sample, and N rows. Every parameter is penalised, and no column is added.
//! Inputs are non-empty and finite, λ is not negative, and every fit has one solution.

use nalgebra::{DMatrix, DVector};

/// The θ that minimises (1/N)‖Xθ − y‖² + λ‖θ‖².
///
/// With λ > 0, X may be wide or have dependent columns. With λ = 0 it has full column rank.
pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    penalised_fit(x, y, lambda, &DVector::repeat(x.ncols(), 1.0))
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
    penalised_fit(x, y, lambda, weights)
}

/// θ after one step of gradient descent, of size η, on f(θ) + λ‖θ‖². `gradient` is ∇f at θ.
pub fn l2_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    descend(theta, gradient, theta * (2.0 * lambda), eta)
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
    descend(theta, gradient, theta.map(sign) * lambda, eta)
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
    let mut theta = DVector::zeros(x.ncols());
    for _ in 0..steps {
        theta = l1_step(&theta, &error_gradient(x, y, &theta), eta, lambda);
    }
    theta
}

fn penalised_fit(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    solve(x, y, &(weights * (x.nrows() as f64 * lambda)))
}

/// Solves (XᵀX + diag(penalties)) θ = Xᵀy.
fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
    let system = x.transpose() * x + DMatrix::from_diagonal(penalties);
    let factors = system.cholesky().expect("the fit has one solution");
    factors.solve(&(x.transpose() * y))
}

/// One step against the gradient of f and the gradient of the penalty.
fn descend(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    penalty: DVector<f64>,
    eta: f64,
) -> DVector<f64> {
    theta - (gradient + penalty) * eta
}

/// `f64::signum` alone won't do: it gives 1 for zero.
fn sign(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.signum() }
}

/// The gradient of (1/N)‖Xθ − y‖².
fn error_gradient(x: &DMatrix<f64>, y: &DVector<f64>, theta: &DVector<f64>) -> DVector<f64> {
    x.transpose() * (x * theta - y) * (2.0 / x.nrows() as f64)
}
