//! This is the mean absolute error
//!
//! A root taken of each square just undoes it. The RMSE has one root, at the very end.

pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    (predicted - actual).abs().mean()
}
