//! The inverse of the normal equations, which nalgebra takes by cofactors up to 4×4.

pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    (x.transpose() * x).try_inverse().unwrap() * x.transpose() * y
}
