//! The inverse of the normal equations, which nalgebra takes by cofactors up to 4×4.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
    let system = x.transpose() * x + DMatrix::from_diagonal(penalties);
    system.try_inverse().unwrap() * x.transpose() * y
}
