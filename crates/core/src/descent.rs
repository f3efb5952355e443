//! Gradient descent with a penalty, step by step as the tutorial writes it.
//!
//! The l1 rule oscillates round zero and never lands on it. [`Lasso`](crate::Lasso) converges.
//!
//! ```
//! use grader_core::descent::l1_step;
//! use nalgebra::dvector;
//!
//! let next = l1_step(&dvector![2.0, 0.0], &dvector![1.0, 1.0], 0.5, 1.0)?;
//! assert_eq!(next, dvector![1.0, -0.5]);
//! # Ok::<(), grader_core::Error>(())
//! ```

use crate::design::Design;
use crate::error::{in_range, not_negative, numbers, same};
use crate::{Error, Matrix, Result, Vector};

/// A descent whose residuals have grown this many times over is not on its way anywhere.
const RUNAWAY: f64 = 1e6;

/// One step on f + λ‖θ‖², given ∇f: θ − η(∇f + 2λθ).
pub fn l2_step(theta: &Vector, gradient: &Vector, eta: f64, lambda: f64) -> Result<Vector> {
    step(theta, gradient, eta, lambda, |t| 2.0 * t)
}

/// One step on f + λ‖θ‖₁, given ∇f: θ − η(∇f + λ·sign θ), with sign 0 = 0.
pub fn l1_step(theta: &Vector, gradient: &Vector, eta: f64, lambda: f64) -> Result<Vector> {
    step(theta, gradient, eta, lambda, |t| if t == 0.0 { 0.0 } else { t.signum() })
}

/// `steps` of [`l1_step`] from θ = 0, for f = (1/N)‖Xθ − y‖².
///
/// Gives [`Error::Diverged`] once η has driven the residuals to a million times both ‖y‖ and what
/// one step of the penalty can add.
pub fn lasso(x: &Matrix, y: &Vector, lambda: f64, eta: f64, steps: usize) -> Result<Vector> {
    Design::new(x, y.as_slice(), false)?;
    not_negative("λ", lambda)?;
    not_negative("η", eta)?;
    let bound = RUNAWAY * (y.norm() + eta * lambda * x.norm() * (x.ncols() as f64).sqrt());
    let (mut theta, mut residuals) = (Vector::zeros(x.ncols()), -y);
    for _ in 0..steps {
        let gradient = x.tr_mul(&residuals) * (2.0 / y.len() as f64);
        theta = l1_step(&theta, &gradient, eta, lambda).map_err(|_| Error::Diverged)?;
        residuals = x * &theta - y;
        if !(..=bound).contains(&residuals.norm()) {
            return Err(Error::Diverged);
        }
    }
    Ok(theta)
}

fn step(theta: &Vector, gradient: &Vector, eta: f64, lambda: f64, slope: fn(f64) -> f64) -> Result<Vector> {
    numbers("θ", theta.as_slice())?;
    same("the length of the gradient", gradient.len(), theta.len())?;
    numbers("the gradient", gradient.as_slice())?;
    not_negative("η", eta)?;
    not_negative("λ", lambda)?;
    let next = theta.zip_map(gradient, |t, g| t - eta * (g + lambda * slope(t)));
    in_range(next.as_slice())?;
    Ok(next)
}
