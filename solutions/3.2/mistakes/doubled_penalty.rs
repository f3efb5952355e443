//! A factor 2 is left on the penalty
//!
//! Both terms of the objective are squares. Differentiate each, and see what they have in common.

fn penalised_fit(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    solve(x, y, &(weights * (2.0 * x.nrows() as f64 * lambda)))
}
