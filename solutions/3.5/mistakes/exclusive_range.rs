//! The highest order is never tried
//!
//! `max_order` is a candidate too. In Rust, `a..b` stops before b.

fn choose(max_order: usize, scores: impl Fn(usize, f64) -> (f64, f64)) -> usize {
    first_least((0..max_order.max(1)).map(|order| scores(order, 0.0).1))
}
