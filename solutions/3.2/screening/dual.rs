//! The dual form, which inverts an N×N matrix that only the penalty keeps from being singular.

pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    let n = x.nrows();
    if lambda == 0.0 {
        return penalised_fit(x, y, 0.0, &DVector::zeros(x.ncols()));
    }
    let system = x * x.transpose() + DMatrix::identity(n, n) * (n as f64 * lambda);
    x.transpose() * system.try_inverse().unwrap() * y
}
