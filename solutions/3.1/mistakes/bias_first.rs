//! The bias comes before the variance
//!
//! The numbers are right. The function's comment gives their order.

pub fn variance_and_bias(samples: &[f64], a: f64) -> (f64, f64) {
    (squared_bias(samples, a), variance(samples))
}

fn terms_at(predictions: &[f64], labels: &[f64]) -> (f64, f64, f64) {
    (
        squared_bias(predictions, mean(labels)),
        variance(predictions),
        variance(labels),
    )
}
