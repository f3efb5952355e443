//! The pseudo-inverse of the normal equations.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalty: f64) -> DVector<f64> {
    let system = x.transpose() * x + DMatrix::identity(x.ncols(), x.ncols()) * penalty;
    system.pseudo_inverse(1e-12).unwrap() * x.transpose() * y
}
