//! A fitted linear model.

use crate::design::Design;
use crate::error::{all_finite, in_range, same};
use crate::{Error, Matrix, Result, Vector};

/// The model x ↦ xᵀθ + b.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// θ: one parameter for each column of X.
    pub theta: Vector,
    /// b: zero unless the fit was asked for an intercept.
    pub intercept: f64,
    /// How many parameters the fit pinned down. For least squares and ridge it is less than the
    /// length of θ exactly when other solutions exist. For the LASSO it counts those not zero.
    pub rank: usize,
}

impl Fit {
    pub(crate) fn new(design: &Design, theta: Vec<f64>, rank: usize) -> Self {
        Self { intercept: design.intercept_for(&theta), theta: Vector::from_vec(theta), rank }
    }

    /// Xθ + b.
    pub fn predict(&self, x: &Matrix) -> Result<Vector> {
        same("the number of columns", x.ncols(), self.theta.len())?;
        if !all_finite(x.as_slice()) {
            return Err(Error::NotFinite("X"));
        }
        let predictions = (x * &self.theta).add_scalar(self.intercept);
        in_range(predictions.as_slice())?;
        Ok(predictions)
    }

    /// This least-squares or ridge fit, or [`Error::RankDeficient`] if it is one of many.
    pub fn unique(self) -> Result<Self> {
        match (self.rank, self.theta.len()) {
            (rank, columns) if rank < columns => Err(Error::RankDeficient { rank, columns }),
            _ => Ok(self),
        }
    }
}
