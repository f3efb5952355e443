//! The mean label as the constant, and the eigenvectors of the covariance for the rest.
//! Monomials are grown column by column.

use nalgebra::{DMatrix, DVector};

pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    predicted.metric_distance(actual) / (actual.len() as f64).sqrt()
}

pub fn baseline_features(rides: &DMatrix<f64>) -> DMatrix<f64> {
    let (e, n) = (rides.column(0).into_owned(), rides.column(1).into_owned());
    let legs = rides.columns(2, 2) - rides.columns(0, 2);
    let distance = DVector::from_fn(e.len(), |i, _| legs.row(i).norm());
    let products = [
        e.component_mul(&n),
        e.component_mul(&e),
        n.component_mul(&n),
    ];
    let linear = [distance, DVector::repeat(e.len(), 1.0), e, n];
    DMatrix::from_columns(&[&linear[..], &products].concat())
}

pub fn polynomial_features(x: &DMatrix<f64>, order: usize) -> DMatrix<f64> {
    let mut grown = vec![(0, DVector::repeat(x.nrows(), 1.0))];
    for column in x.column_iter() {
        let mut next = 0;
        while next < grown.len() {
            if grown[next].0 < order {
                grown.push((grown[next].0 + 1, grown[next].1.component_mul(&column)));
            }
            next += 1;
        }
    }
    DMatrix::from_columns(
        &grown
            .into_iter()
            .map(|(_, column)| column)
            .collect::<Vec<_>>(),
    )
}

pub fn standardize(train: &DMatrix<f64>, other: &DMatrix<f64>) -> DMatrix<f64> {
    let mut scaled = other.clone();
    for (seen, mut column) in train.column_iter().zip(scaled.column_iter_mut()) {
        if seen.variance() > 0.0 {
            column.add_scalar_mut(-seen.mean());
            column /= seen.variance().sqrt();
        }
    }
    scaled
}

pub fn fit_and_score(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    order: usize,
    lambda: f64,
) -> (f64, f64) {
    let raw = polynomial_features(train_x, order);
    let train = standardize(&raw, &raw).remove_column(0);
    let held = standardize(&raw, &polynomial_features(held_x, order)).remove_column(0);
    let (n, mean) = (train_y.len() as f64, train_y.mean());
    let mut theta = train.tr_mul(&train_y.add_scalar(-mean)) / n;
    if order > 0 {
        let eigen = (train.tr_mul(&train) / n).symmetric_eigen();
        let rotated = eigen.eigenvectors.tr_mul(&theta);
        theta = eigen.eigenvectors * rotated.component_div(&eigen.eigenvalues.add_scalar(lambda));
    }
    let score = |x: DMatrix<f64>, y| rmse(&(x * &theta).add_scalar(mean), y);
    (score(train, train_y), score(held, held_y))
}

pub fn best_order(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    max_order: usize,
) -> usize {
    let error = |order, _| fit_and_score(train_x, train_y, held_x, held_y, order, 0.0).1;
    DVector::from_fn(max_order + 1, error).argmin().0
}
