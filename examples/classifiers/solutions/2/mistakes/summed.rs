//! The loss is summed, not averaged
//!
//! The loss is a mean over the samples, and its factor carries over to the gradient.

pub fn gradient(x: &DMatrix<f64>, y: &DVector<f64>, theta: &DVector<f64>) -> DVector<f64> {
    let p = (x * theta).map(|z| 1.0 / (1.0 + (-z).exp()));
    x.transpose() * (p - y)
}
