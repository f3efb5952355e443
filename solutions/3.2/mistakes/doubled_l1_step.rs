//! The l1 step has a factor 2
//!
//! In the l2 step the 2 comes from a square. Sketch |θᵢ| and read off its slope.

pub fn l1_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    descend(theta, gradient, theta.map(sign) * (2.0 * lambda), eta)
}
