//! The inverse of the normal equations, which nalgebra takes by cofactors up to 4×4.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalty: f64) -> DVector<f64> {
    let system = x.transpose() * x + DMatrix::identity(x.ncols(), x.ncols()) * penalty;
    system.try_inverse().unwrap() * x.transpose() * y
}
