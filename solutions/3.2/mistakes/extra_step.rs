//! There is one step too many
//!
//! With `steps` = 0, θ should not move at all. Count the turns of your loop.

pub fn lasso_gd(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    eta: f64,
    steps: usize,
) -> DVector<f64> {
    let step = |theta, _| l1_step(&theta, &error_gradient(x, y, &theta), eta, lambda);
    (0..=steps).fold(DVector::zeros(x.ncols()), step)
}
