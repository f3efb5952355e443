//! Ridge by shrinking the singular values of X, which nalgebra gets wrong for some dependent columns.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalty: f64) -> DVector<f64> {
    let svd = x.clone().svd(true, true);
    let factors = svd.singular_values.map(|s| s / (s * s + penalty));
    svd.v_t.unwrap().transpose() * (svd.u.unwrap().transpose() * y).component_mul(&factors)
}
