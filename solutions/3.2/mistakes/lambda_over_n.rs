//! λ is divided by N
//!
//! The 1/N stands on the squared error, not on the penalty. What happens to the penalty when you
//! clear that fraction?

fn penalised_fit(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    solve(x, y, &(weights * (lambda / x.nrows() as f64)))
}
