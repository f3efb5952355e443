//! The weights are squared
//!
//! That solves the penalty ‖Wθ‖². In Σ wᵢθᵢ², only θᵢ is squared.

pub fn weighted_ridge(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    weights: &DVector<f64>,
) -> DVector<f64> {
    penalised_fit(x, y, lambda, &weights.component_mul(weights))
}
