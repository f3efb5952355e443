//! Each fold is scored by its RMSE
//!
//! This exercise averages the mean squared errors, with no root.

fn fold_error(misses: &DVector<f64>) -> f64 {
    (misses.norm_squared() / misses.len() as f64).sqrt()
}
