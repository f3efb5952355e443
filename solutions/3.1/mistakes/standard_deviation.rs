//! This is the standard deviation
//!
//! The terms add up to a squared error, so each of them is in squared units.

fn variance(samples: &[f64]) -> f64 {
    (squares_about(samples, mean(samples)) / samples.len() as f64).sqrt()
}
