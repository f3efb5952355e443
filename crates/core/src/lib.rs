//! Linear regression and model selection on [`nalgebra`] matrices.
//!
//! A design matrix has one row per sample. Every fit minimises
//! (1/N)‖Xθ − y‖² + λ·penalty, where N is the number of rows in that fit.
//!
//! | To | Use |
//! |---|---|
//! | Fit | [`least_squares`], [`Ridge`], [`Lasso`] |
//! | Follow the gradient by hand | [`descent`] |
//! | Build features | [`powers`], [`Monomials`], [`Standardizer`] |
//! | Hold rows out | [`Split`], [`Folds`] |
//! | Choose λ or an order | [`RidgeGrid`], [`select_order`], [`study`] |
//! | Score | [`mse`], [`rmse`], [`mae`], [`Decomposition`] |
//! | Make data up | [`simulate`] |
//!
//! ```
//! use grader_core::{Folds, Ridge, RidgeGrid, powers};
//! use nalgebra::dvector;
//!
//! let x = powers(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], 3)?;
//! let y = dvector![0.2, 0.9, 2.3, 2.8, 4.1, 5.2];
//! let lambda = RidgeGrid::new(&[0.0, 0.1, 1000.0]).select(&x, &y, Folds::leave_one_out(6)?)?;
//! let fit = Ridge::new(lambda).fit(&x, &y)?;
//! assert_eq!(lambda, 0.1);
//! assert!(grader_core::rmse(&fit.predict(&x)?, &y)? < 0.3);
//! # Ok::<(), grader_core::Error>(())
//! ```
//!
//! Bad shapes, numbers that are not finite and a failure to converge are an [`Error`], never a
//! panic or a NaN. Large problems use every core, through rayon's global pool.

mod algebra;
mod bias_variance;
pub mod descent;
mod design;
mod error;
mod features;
mod fit;
mod folds;
mod grid;
mod lasso;
mod metrics;
mod random;
mod ridge;
pub mod simulate;
mod solve;
mod split;
pub mod study;

pub use bias_variance::Decomposition;
pub use error::{Error, Result};
pub use features::{Monomials, Standardizer, powers};
pub use fit::Fit;
pub use folds::{Folds, select_order};
pub use grid::RidgeGrid;
pub use lasso::Lasso;
pub use metrics::{mae, mse, rmse};
pub use ridge::{Ridge, least_squares};
pub use split::Split;

/// A matrix with one row per sample.
pub type Matrix = nalgebra::DMatrix<f64>;
/// A column of numbers.
pub type Vector = nalgebra::DVector<f64>;
