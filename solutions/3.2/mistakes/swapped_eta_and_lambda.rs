//! η and λ are swapped
//!
//! Both are `f64`, so the compiler can't tell. `lasso_gd` and `l1_step` take them in different
//! orders.

pub fn lasso_gd(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    eta: f64,
    steps: usize,
) -> DVector<f64> {
    let mut theta = DVector::zeros(x.ncols());
    for _ in 0..steps {
        theta = l1_step(&theta, &error_gradient(x, y, &theta), lambda, eta);
    }
    theta
}
