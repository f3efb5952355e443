//! The sum is divided by the number of test points
//!
//! Count the numbers that go into one entry of h̄.

pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    predictions.row_sum_tr() / predictions.ncols() as f64
}
