//! All test points are pooled into one sample
//!
//! A good model predicts different values at different points, and that is not variance. Split
//! the error at each test point on its own.

pub fn decompose(predictions: &DMatrix<f64>, labels: &DMatrix<f64>) -> (f64, f64, f64) {
    terms_at(predictions.as_slice(), labels.as_slice())
}
