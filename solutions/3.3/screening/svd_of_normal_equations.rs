//! The pseudo-inverse of XᵀX, whose SVD goes wrong on other inputs than that of X.

pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    (x.transpose() * x).pseudo_inverse(1e-12).unwrap() * x.transpose() * y
}
