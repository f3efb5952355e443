//! The features are not standardised
//!
//! At λ = 0 that changes no prediction. With a penalty it does: a feature with large values needs
//! only a small parameter, and gets off lightly.

fn features(
    train_x: &DMatrix<f64>,
    held_x: &DMatrix<f64>,
    order: usize,
) -> (DMatrix<f64>, DMatrix<f64>) {
    (
        polynomial_features(train_x, order),
        polynomial_features(held_x, order),
    )
}
