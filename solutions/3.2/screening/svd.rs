//! Ridge by shrinking the singular values of X, which nalgebra gets wrong for some dependent columns.

pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    let svd = x.clone().svd(true, true);
    let factors = svd
        .singular_values
        .map(|s| s / (s * s + x.nrows() as f64 * lambda));
    svd.v_t.unwrap().transpose() * (svd.u.unwrap().transpose() * y).component_mul(&factors)
}
