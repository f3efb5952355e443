//! The eigenvectors of the normal equations.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
    let mut eigen = (x.transpose() * x + DMatrix::from_diagonal(penalties)).symmetric_eigen();
    eigen.eigenvalues.apply(|value| *value = value.recip());
    eigen.recompose() * x.transpose() * y
}
