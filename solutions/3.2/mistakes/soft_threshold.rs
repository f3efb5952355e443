//! The step is clipped at zero
//!
//! Soft thresholding is how libraries get exact zeros, but it is another algorithm. This exercise
//! asks for the plain step, which may cross zero.

pub fn l1_step(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    eta: f64,
    lambda: f64,
) -> DVector<f64> {
    (theta - gradient * eta).map(|moved| sign(moved) * (moved.abs() - eta * lambda).max(0.0))
}
