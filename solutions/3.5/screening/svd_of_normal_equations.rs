//! The pseudo-inverse of the normal equations, with a coarse cut-off.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
    let system = x.transpose() * x + DMatrix::from_diagonal(penalties);
    system.pseudo_inverse(1e-6).unwrap() * x.transpose() * y
}
