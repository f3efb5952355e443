//! Conditions that keep the cases of 3.5 fair and telling.

/// A lead of less than this share of the error is a near tie.
const MARGIN: f64 = 1e-3;

/// Whether every monomial of degree 1 to `order` varies enough for any way to take its variance.
pub fn varies(x: &DMatrix<f64>, order: usize) -> bool {
    let features = polynomial_features(x, order);
    let mut columns = features.as_slice().chunks(x.nrows()).skip(1);
    columns.all(|column| deviation(column) > 0.4)
}

/// The condition number of the standardised features, or infinity unless they all vary.
pub fn condition(x: &DMatrix<f64>, order: usize) -> f64 {
    if !varies(x, order) {
        return f64::INFINITY;
    }
    let (train, _) = features(x, x, order);
    let eigenvalues = (train.transpose() * &train).symmetric_eigenvalues();
    (eigenvalues.max() / eigenvalues.min().max(1e-30)).sqrt()
}

/// The order that clearly has the least held RMSE at this λ, or −1 after a near tie.
pub fn clear_winner(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    max_order: usize,
    lambda: f64,
) -> i64 {
    let error = |order| fit_and_score(train_x, train_y, held_x, held_y, order, lambda).1;
    let errors: Vec<f64> = (0..=max_order).map(error).collect();
    let winner = first_least(errors.iter().copied());
    let bar = errors[winner] + MARGIN * errors[winner].max(1.0);
    match errors.iter().filter(|&&error| error < bar).count() {
        1 => winner as i64,
        _ => -1,
    }
}
