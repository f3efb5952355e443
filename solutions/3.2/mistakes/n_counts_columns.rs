//! N is taken as the number of columns
//!
//! N counts the samples, and X has one row for each. XᵀX no longer knows how many there were.

fn penalised_fit(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    solve(x, y, &(weights * (x.ncols() as f64 * lambda)))
}
