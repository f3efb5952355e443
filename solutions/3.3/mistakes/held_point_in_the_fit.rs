//! The held point stays in the fit
//!
//! This is the training error, which favours the highest order. Each fold needs a fit of its own,
//! made without the point that scores it.

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    holdout_error(x, y, x, y, order)
}
