//! λ is not multiplied by N
//!
//! Many books give this formula, for a sum of squared errors. Our objective has their mean.
//! Follow the 1/N through the gradient.

fn penalised_fit(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    solve(x, y, &(weights * lambda))
}
