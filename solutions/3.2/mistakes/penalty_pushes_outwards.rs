//! The penalty pushes away from zero
//!
//! Try a gradient of 0 and a positive θ: your step makes it larger. Check the sign when you open
//! the brackets.

fn descend(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    penalty: DVector<f64>,
    eta: f64,
) -> DVector<f64> {
    theta - (gradient - penalty) * eta
}
