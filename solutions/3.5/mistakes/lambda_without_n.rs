//! λ is not multiplied by N
//!
//! Many books give that formula, for a sum of squared errors. Our objective has their mean, as in
//! exercise 3.2. Follow the 1/N through the gradient.

fn penalties(train: &DMatrix<f64>, lambda: f64) -> DVector<f64> {
    DVector::from_fn(train.ncols(), |j, _| if j == 0 { 0.0 } else { lambda })
}
