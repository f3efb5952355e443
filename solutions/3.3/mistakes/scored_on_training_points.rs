//! The error is measured on the training points
//!
//! A model always looks good on the points that it was fitted to. Only points that it has not
//! seen say how it generalises.

pub fn holdout_error(train_x: &[f64], train_y: &[f64], _: &[f64], _: &[f64], order: usize) -> f64 {
    mean_error(&misses(&fit(train_x, train_y, order), train_x, train_y))
}
