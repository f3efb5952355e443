//! The variance is taken about the target
//!
//! That is the whole squared error, bias included. A variance says how far samples lie from
//! each other, and does not change when the target moves.

pub fn variance_and_bias(samples: &[f64], a: f64) -> (f64, f64) {
    (
        squares_about(samples, a) / samples.len() as f64,
        squared_bias(samples, a),
    )
}
