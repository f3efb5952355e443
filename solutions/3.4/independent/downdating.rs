//! Each fold's normal equations as the whole set's less the fold's, solved by LU.

use nalgebra::{DMatrix, DVector};

pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let mut train = shuffled.to_vec();
    let test = train.split_off(train.len() * (100 - test_percent) / 100);
    let validation = train.split_off(train.len() * (100 - validation_percent) / 100);
    (train, validation, test)
}

pub fn k_folds(n: usize, k: usize) -> Vec<Vec<usize>> {
    let mut rows = 0..n;
    let mut take = |folds_left| {
        let size = rows.len().div_ceil(folds_left);
        rows.by_ref().take(size).collect()
    };
    (1..=k).rev().map(&mut take).collect()
}

pub fn cross_validate(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, k: usize) -> f64 {
    let (gram, moments) = (x.tr_mul(x), x.tr_mul(y));
    let mut total = 0.0;
    for fold in k_folds(y.len(), k) {
        let (held_x, held_y) = (x.rows(fold[0], fold.len()), y.rows(fold[0], fold.len()));
        let mut system = &gram - held_x.tr_mul(&held_x);
        for j in 0..x.ncols() {
            system[(j, j)] += (y.len() - fold.len()) as f64 * lambda;
        }
        let theta = system
            .lu()
            .solve(&(&moments - held_x.tr_mul(&held_y)))
            .unwrap();
        total += (held_y - held_x * theta).norm().powi(2) / (fold.len() * k) as f64;
    }
    total
}

pub fn select_lambda(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> f64 {
    let errors = DVector::from_fn(lambdas.len(), |i, _| cross_validate(x, y, lambdas[i], k));
    lambdas[errors.argmin().0]
}
