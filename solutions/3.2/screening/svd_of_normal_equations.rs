//! The pseudo-inverse of the normal equations.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
    (x.transpose() * x + DMatrix::from_diagonal(penalties))
        .pseudo_inverse(1e-12)
        .unwrap()
        * x.transpose()
        * y
}
