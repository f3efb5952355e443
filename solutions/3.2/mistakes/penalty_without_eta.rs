//! The penalty is not multiplied by η
//!
//! The step size scales the gradient of the whole objective, and the penalty is part of the
//! objective.

fn descend(
    theta: &DVector<f64>,
    gradient: &DVector<f64>,
    penalty: DVector<f64>,
    eta: f64,
) -> DVector<f64> {
    theta - gradient * eta - penalty
}
