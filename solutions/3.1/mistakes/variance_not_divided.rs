//! The squared deviations are summed, not averaged
//!
//! List every sample twice: the distribution is the same, but your variance doubles.

fn variance(samples: &[f64]) -> f64 {
    squares_about(samples, mean(samples))
}
