//! How far predictions are from labels.

use crate::error::{in_range, numbers, same};
use crate::{Result, Vector};

/// The mean squared error.
pub fn mse(predicted: &Vector, actual: &Vector) -> Result<f64> {
    mean_loss(predicted, actual, |error| error * error)
}

/// The root of the mean squared error, which has the units of the labels.
pub fn rmse(predicted: &Vector, actual: &Vector) -> Result<f64> {
    mse(predicted, actual).map(f64::sqrt)
}

/// The mean absolute error.
pub fn mae(predicted: &Vector, actual: &Vector) -> Result<f64> {
    mean_loss(predicted, actual, f64::abs)
}

fn mean_loss(predicted: &Vector, actual: &Vector, loss: impl Fn(f64) -> f64) -> Result<f64> {
    let (predicted, actual) = (predicted.as_slice(), actual.as_slice());
    same("the number of predictions", predicted.len(), actual.len())?;
    numbers("the list of predictions", predicted)?;
    numbers("the list of labels", actual)?;
    let total: f64 = predicted.iter().zip(actual).map(|(p, a)| loss(p - a)).sum();
    in_range(&[total])?;
    Ok(total / actual.len() as f64)
}

/// The place of the least of some errors. The first wins a tie.
pub(crate) fn least(errors: &[f64]) -> usize {
    (0..errors.len()).fold(0, |best, i| if errors[i] < errors[best] { i } else { best })
}
