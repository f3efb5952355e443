//! The column is divided by its variance
//!
//! The result should be the same in metres as in km, so the divisor needs the column's own units.

fn deviation(column: &[f64]) -> f64 {
    squares_about_the_mean(column) / column.len() as f64
}
