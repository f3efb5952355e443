//! The highest power is missing
//!
//! The order is the highest power, and the powers start at 0. Count the parameters of a
//! straight line, which has order 1.

pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    DMatrix::from_fn(x.len(), order, |i, power| x[i].powi(power as i32))
}
