//! λ is not multiplied by N
//!
//! Many books give that formula, for a sum of squared errors. Our objective has their mean, as in
//! exercise 3.2. Follow the 1/N through the gradient.

fn fit_without(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, fold: &[usize]) -> DVector<f64> {
    let (kept_x, kept_y) = without(x, y, fold);
    solve(&kept_x, &kept_y, lambda)
}
