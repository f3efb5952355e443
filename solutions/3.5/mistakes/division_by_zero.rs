//! A constant column is divided by zero
//!
//! Its standard deviation is 0. The function's comment says what to do with such a column.

fn centre_and_unit(column: &[f64]) -> (f64, f64) {
    (mean(column), deviation(column))
}
