//! The error keeps its sign
//!
//! A miss from above then cancels a miss from below, and a poor model can score zero.

fn mean_error(misses: &[f64]) -> f64 {
    misses.iter().sum::<f64>() / misses.len() as f64
}
