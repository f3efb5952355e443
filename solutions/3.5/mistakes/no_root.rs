//! The root is missing
//!
//! This is the MSE, in squared minutes. The RMSE is in the units of the labels.

pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    (predicted - actual).norm_squared() / actual.len() as f64
}
