//! The squared errors are summed, not averaged
//!
//! Your error grows with the number of rides, so sets of different sizes cannot be compared.

pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    (predicted - actual).norm()
}
