//! The bias–variance decomposition of the squared error.

use crate::algebra::column;
use crate::algebra::kernel::{mean_and_size, sum_of};
use crate::error::{in_range, numbers, same};
use crate::{Matrix, Result};

/// The three parts of a learner's expected squared error, each averaged over the test points.
///
/// [`Experiment`](crate::simulate::Experiment) finds them by simulation.
///
/// ```
/// use grader_core::Decomposition;
/// use nalgebra::dmatrix;
///
/// let parts = Decomposition::of(&dmatrix![1.0; 3.0], &dmatrix![3.0; 7.0])?;
/// assert_eq!((parts.variance, parts.bias_squared, parts.noise), (1.0, 9.0, 4.0));
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decomposition {
    /// How the predictions vary from one training set to another.
    pub variance: f64,
    /// The squared distance from the mean prediction to the mean label.
    pub bias_squared: f64,
    /// How the labels vary about their mean.
    pub noise: f64,
}

impl Decomposition {
    /// Both have a column for each test point. `predictions` has a row for each training set, and
    /// `labels` a row for each draw of y. Variances are divided by the count.
    pub fn of(predictions: &Matrix, labels: &Matrix) -> Result<Self> {
        numbers("the matrix of predictions", predictions.as_slice())?;
        numbers("the matrix of labels", labels.as_slice())?;
        let points = predictions.ncols();
        same("the number of labelled points", labels.ncols(), points)?;
        let moments = |values: &[f64]| {
            let (mean, _) = mean_and_size(values);
            let squares = sum_of(values, values, |x, _| (x - mean) * (x - mean));
            (mean, squares / values.len() as f64)
        };
        let mut sums = [0.0; 3];
        for j in 0..points {
            let (predicted, variance) = moments(column(predictions, j));
            let (best, noise) = moments(column(labels, j));
            sums[0] += variance;
            sums[1] += (predicted - best).powi(2);
            sums[2] += noise;
        }
        in_range(&sums)?;
        let [variance, bias_squared, noise] = sums.map(|sum| sum / points as f64);
        Ok(Self { variance, bias_squared, noise })
    }

    /// The mean squared error over every pairing of a training set with a draw of the labels.
    pub fn total(&self) -> f64 {
        self.variance + self.bias_squared + self.noise
    }
}
