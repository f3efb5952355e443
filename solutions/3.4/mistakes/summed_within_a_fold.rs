//! A fold's squared errors are summed, not averaged
//!
//! A fold of ten rows would then look ten times worse than a fold of one.

fn fold_error(misses: &DVector<f64>) -> f64 {
    misses.norm_squared()
}
