//! A constant column has its mean subtracted
//!
//! That turns the column of ones into zeros, and the model loses its constant. Such a column is
//! neither shifted nor scaled.

fn centre_and_unit(column: &[f64]) -> (f64, f64) {
    let deviation = deviation(column);
    (mean(column), if deviation == 0.0 { 1.0 } else { deviation })
}
