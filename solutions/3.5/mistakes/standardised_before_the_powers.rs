//! x is standardised, not its features
//!
//! The powers of a standardised column are not standardised themselves, so the penalty weighs
//! them unevenly. Look at the order of the two steps.

fn features(
    train_x: &DMatrix<f64>,
    held_x: &DMatrix<f64>,
    order: usize,
) -> (DMatrix<f64>, DMatrix<f64>) {
    let features = |x| polynomial_features(&standardize(train_x, x), order);
    (features(train_x), features(held_x))
}
