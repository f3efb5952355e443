//! The step goes uphill
//!
//! A gradient points the way in which the objective grows fastest, and we want it to fall.

fn descend(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    penalty: DVector<f64>,
    eta: f64,
) -> DVector<f64> {
    theta + (gradient + penalty) * eta
}
