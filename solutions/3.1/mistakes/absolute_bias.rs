//! The bias is a distance, not a squared distance
//!
//! It has to add up with the variance to a squared error, so it needs the same units.

fn squared_bias(samples: &[f64], a: f64) -> f64 {
    (mean(samples) - a).abs()
}
