//! The highest order is never tried
//!
//! `max_order` is itself a candidate. In Rust, `a..b` stops before `b`.

pub fn select_order(x: &[f64], y: &[f64], max_order: usize) -> usize {
    first_least((0..max_order.max(1)).map(|order| leave_one_out(x, y, order)))
}
