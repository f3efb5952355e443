//! K-fold and leave-one-out cross-validation of any model.

use crate::error::same;
use crate::{Error, Fit, Matrix, Result, Vector, least_squares, mae, metrics, powers};
use std::ops::Range;

/// The rows `0..n` in k consecutive runs, of which the first n mod k are one longer.
///
/// Rows are not shuffled: do that first if their order means something.
///
/// ```
/// use grader_core::{Folds, least_squares, mae, powers};
/// use nalgebra::dvector;
///
/// let (x, y) = (powers(&[6.0, 1.0, 4.0], 1)?, dvector![4.0, 2.0, 5.0]);
/// let folds = Folds::leave_one_out(3)?;
/// let predicted = folds.predict(&x, &y, least_squares)?;
/// assert!((folds.mean_error(&predicted, &y, mae)? - 3.1).abs() < 1e-14);
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Folds {
    pub(crate) rows: usize,
    pub(crate) k: usize,
}

impl Folds {
    /// k folds, for 2 ≤ k ≤ `rows`.
    pub fn new(rows: usize, k: usize) -> Result<Self> {
        if rows < k.max(2) {
            let (needed, got) = (k.max(2), rows);
            Err(Error::TooFewRows { needed, got })
        } else if k < 2 {
            Err(Error::Setting("the number of folds", "at least 2"))
        } else {
            Ok(Self { rows, k })
        }
    }

    /// A fold for each row.
    pub fn leave_one_out(rows: usize) -> Result<Self> {
        Self::new(rows, rows)
    }

    /// The rows of each fold.
    pub fn iter(self) -> impl Iterator<Item = Range<usize>> {
        let start = move |fold: usize| fold * (self.rows / self.k) + fold.min(self.rows % self.k);
        (0..self.k).map(move |fold| start(fold)..start(fold + 1))
    }

    /// Each row's prediction by the model that `fit` makes of the rows outside its fold.
    pub fn predict(self, x: &Matrix, y: &Vector, fit: impl Fn(&Matrix, &Vector) -> Result<Fit>) -> Result<Vector> {
        same("the number of rows", x.nrows(), self.rows)?;
        same("the length of y", y.len(), self.rows)?;
        let mut predictions = Vec::new();
        for fold in self.iter() {
            predictions.extend_from_slice(held_out(x, y, fold, &fit)?.as_slice());
        }
        Ok(Vector::from_vec(predictions))
    }

    /// The mean over the folds of each fold's `metric`, such as [`mse`](crate::mse).
    pub fn mean_error(
        self,
        predicted: &Vector,
        actual: &Vector,
        metric: fn(&Vector, &Vector) -> Result<f64>,
    ) -> Result<f64> {
        same("the number of predictions", predicted.len(), self.rows)?;
        same("the number of labels", actual.len(), self.rows)?;
        let mut total = 0.0;
        for fold in self.iter() {
            let part = |all: &Vector| Vector::from_column_slice(&all.as_slice()[fold.clone()]);
            total += metric(&part(predicted), &part(actual))?;
        }
        Ok(total / self.k as f64)
    }
}

/// The predictions for one fold, by a fit to the other rows.
pub(crate) fn held_out(
    x: &Matrix,
    y: &Vector,
    fold: Range<usize>,
    fit: &dyn Fn(&Matrix, &Vector) -> Result<Fit>,
) -> Result<Vector> {
    let other_x = x.clone().remove_rows(fold.start, fold.len());
    let other_y = y.clone().remove_rows(fold.start, fold.len());
    fit(&other_x, &other_y)?.predict(&x.rows_range(fold).into_owned())
}

/// The order in `0..=max_order` whose polynomial in x has the least mean absolute error over the
/// folds. The lowest wins a tie.
///
/// ```
/// use grader_core::{Folds, select_order};
///
/// let y = nalgebra::dvector![4.0, 2.0, 5.0];
/// assert_eq!(select_order(&[6.0, 1.0, 4.0], &y, 1, Folds::leave_one_out(3)?)?, 0);
/// # Ok::<(), grader_core::Error>(())
/// ```
pub fn select_order(x: &[f64], y: &Vector, max_order: usize, folds: Folds) -> Result<usize> {
    let error = |order| {
        let fit = |x: &Matrix, y: &Vector| least_squares(x, y)?.unique();
        folds.mean_error(&folds.predict(&powers(x, order)?, y, fit)?, y, mae)
    };
    let errors = (0..=max_order).map(error).collect::<Result<Vec<_>>>()?;
    Ok(metrics::least(&errors))
}
