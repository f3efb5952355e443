//! N counts the whole set, inside a fold
//!
//! N is the number of rows in the fit at hand. The held rows are not among them.

fn fit_without(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, fold: &[usize]) -> DVector<f64> {
    let (kept_x, kept_y) = without(x, y, fold);
    solve(&kept_x, &kept_y, lambda * x.nrows() as f64)
}
