//! The mean square less the squared mean, which cancels when the mean is large.

fn variance(samples: &[f64]) -> f64 {
    squares_about(samples, 0.0) / samples.len() as f64 - mean(samples).powi(2)
}
