//! The noise is divided by the number of training sets
//!
//! `labels` need not have as many rows as `predictions`. Each mean needs its own count.

fn terms_at(predictions: &[f64], labels: &[f64]) -> (f64, f64, f64) {
    let noise = squares_about(labels, mean(labels)) / predictions.len() as f64;
    (
        variance(predictions),
        squared_bias(predictions, mean(labels)),
        noise,
    )
}
