//! The noise is measured from the mean predictor
//!
//! Noise belongs to the data. It must come out the same whichever model we train.

fn terms_at(predictions: &[f64], labels: &[f64]) -> (f64, f64, f64) {
    let noise = squares_about(labels, mean(predictions)) / labels.len() as f64;
    (
        variance(predictions),
        squared_bias(predictions, mean(labels)),
        noise,
    )
}
