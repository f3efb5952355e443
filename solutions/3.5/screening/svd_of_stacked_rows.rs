//! Least squares by SVD, with the penalty as further rows of X.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
    let (n, d) = x.shape();
    let mut stacked = x.clone().resize_vertically(n + d, 0.0);
    stacked
        .rows_mut(n, d)
        .set_diagonal(&penalties.map(f64::sqrt));
    stacked
        .svd(true, true)
        .solve(&y.clone().resize_vertically(n + d, 0.0), 1e-12)
        .unwrap()
}
