//! The mean is taken over the test points
//!
//! h̄ has one value per test point, averaged over the training sets. Beware of nalgebra's names:
//! `column_mean` gives the mean column, not the mean of each column.

pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    predictions.column_mean()
}
