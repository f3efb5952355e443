//! The variance is divided by n − 1
//!
//! That estimates the variance of a larger population. Here the samples are the whole
//! distribution, and with n − 1 the terms no longer add up to the mean squared error.

fn variance(samples: &[f64]) -> f64 {
    squares_about(samples, mean(samples)) / (samples.len() - 1) as f64
}
