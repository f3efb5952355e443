//! The gradient is not divided by N
//!
//! This is the gradient of the sum of the squared errors, and f is their mean.

fn error_gradient(x: &DMatrix<f64>, y: &DVector<f64>, theta: &DVector<f64>) -> DVector<f64> {
    x.transpose() * (x * theta - y) * 2.0
}
