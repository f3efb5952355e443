//! The order is chosen by the training error
//!
//! A higher order never fits the training rows worse, so this favours the highest. Only rows that
//! the fit has not seen can show overfitting.

fn choose(max_order: usize, scores: impl Fn(usize, f64) -> (f64, f64)) -> usize {
    first_least((0..=max_order).map(|order| scores(order, 0.0).0))
}
