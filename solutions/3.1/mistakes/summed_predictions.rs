//! The predictions are summed, not averaged
//!
//! If every training set predicts the same value, h̄ should be that value too.

pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    predictions.row_sum_tr()
}
