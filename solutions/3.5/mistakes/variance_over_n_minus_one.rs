//! The variance is divided by n − 1
//!
//! That estimates the variance of a larger population. Here the standardised training column
//! itself should have a mean square of exactly 1.

fn deviation(column: &[f64]) -> f64 {
    (squares_about_the_mean(column) / (column.len() - 1) as f64).sqrt()
}
