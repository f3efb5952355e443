//! The factor 2 is lost
//!
//! Some books put a ½ before a square so that it cancels. Our objectives have none. What is the
//! derivative of a square?

pub fn l2_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    descend(theta, gradient, theta * lambda, eta)
}

fn error_gradient(x: &DMatrix<f64>, y: &DVector<f64>, theta: &DVector<f64>) -> DVector<f64> {
    x.transpose() * (x * theta - y) / x.nrows() as f64
}
