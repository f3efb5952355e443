//! The bias is squared before the mean is taken
//!
//! The mean of the squared misses is the whole error, variance included. Samples that fall
//! evenly on both sides of the target have no bias.

fn squared_bias(samples: &[f64], a: f64) -> f64 {
    squares_about(samples, a) / samples.len() as f64
}
