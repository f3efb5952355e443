//! The held rows take part in standardising
//!
//! The means and deviations are part of the model. If held rows help to set them, those rows are no
//! longer unseen.

fn features(
    train_x: &DMatrix<f64>,
    held_x: &DMatrix<f64>,
    order: usize,
) -> (DMatrix<f64>, DMatrix<f64>) {
    let (train, held) = (
        polynomial_features(train_x, order),
        polynomial_features(held_x, order),
    );
    let all = DMatrix::from_rows(&train.row_iter().chain(held.row_iter()).collect::<Vec<_>>());
    (standardize(&all, &train), standardize(&all, &held))
}
