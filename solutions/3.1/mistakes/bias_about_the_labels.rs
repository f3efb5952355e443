//! The bias is measured from the noisy labels
//!
//! That counts the noise twice. Even the best predictor misses single labels, yet it has no bias.

fn terms_at(predictions: &[f64], labels: &[f64]) -> (f64, f64, f64) {
    let bias = squares_about(labels, mean(predictions)) / labels.len() as f64;
    (variance(predictions), bias, variance(labels))
}
