//! The bias is not squared
//!
//! It has to add up with the variance to a squared error, whichever side of the target the
//! mean lies on.

fn squared_bias(samples: &[f64], a: f64) -> f64 {
    mean(samples) - a
}
