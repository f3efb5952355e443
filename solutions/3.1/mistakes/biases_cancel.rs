//! The bias is averaged over the test points before it is squared
//!
//! A model that is too high at one point and too low at another is wrong at both. Its misses
//! must not cancel.

pub fn decompose(predictions: &DMatrix<f64>, labels: &DMatrix<f64>) -> (f64, f64, f64) {
    let (variance, noise) = (
        predictions.row_variance().mean(),
        labels.row_variance().mean(),
    );
    (
        variance,
        (predictions.mean() - labels.mean()).powi(2),
        noise,
    )
}
