//! The gradient is computed only once
//!
//! It depends on θ, so it is out of date after the first step.

pub fn lasso_gd(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    eta: f64,
    steps: usize,
) -> DVector<f64> {
    let start = DVector::zeros(x.ncols());
    let gradient = error_gradient(x, y, &start);
    (0..steps).fold(start, |theta, _| l1_step(&theta, &gradient, eta, lambda))
}
