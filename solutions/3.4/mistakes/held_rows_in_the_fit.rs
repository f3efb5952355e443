//! The held rows stay in the fit
//!
//! This is a training error, and always favours the smallest λ. Each fold needs a fit of its own,
//! made without the rows that score it.

fn fit_without(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, _fold: &[usize]) -> DVector<f64> {
    solve(x, y, lambda * x.nrows() as f64)
}
