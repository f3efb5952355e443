//! QR of X with the penalty as further rows. Monomials come by recursion on the columns, and
//! nothing is standardised when λ is 0, where that changes no prediction.

use nalgebra::{DMatrix, DVector};

pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    let n = actual.len() as f64;
    predicted
        .iter()
        .zip(actual)
        .map(|(p, a)| (a - p) * (a - p) / n)
        .sum::<f64>()
        .sqrt()
}

pub fn baseline_features(rides: &DMatrix<f64>) -> DMatrix<f64> {
    let mut features = DMatrix::repeat(rides.nrows(), 7, 1.0);
    for (ride, mut row) in rides.row_iter().zip(features.row_iter_mut()) {
        row[0] = f64::hypot(ride[1] - ride[3], ride[0] - ride[2]);
        (row[2], row[3]) = (ride[0], ride[1]);
        (row[4], row[5], row[6]) = (row[2] * row[3], row[2] * row[2], row[3] * row[3]);
    }
    features
}

fn products(values: &[f64], order: usize) -> Vec<f64> {
    let Some((first, rest)) = values.split_first() else {
        return vec![1.0];
    };
    let with_power = |power| {
        products(rest, order - power)
            .into_iter()
            .map(move |product| product * first.powi(power as i32))
    };
    (0..=order).flat_map(with_power).collect()
}

pub fn polynomial_features(x: &DMatrix<f64>, order: usize) -> DMatrix<f64> {
    let rows: Vec<_> = x
        .row_iter()
        .map(|row| products(row.transpose().as_slice(), order))
        .collect();
    DMatrix::from_row_slice(rows.len(), rows[0].len(), &rows.concat())
}

pub fn standardize(train: &DMatrix<f64>, other: &DMatrix<f64>) -> DMatrix<f64> {
    let scaled = |j| {
        let seen = train.column(j);
        if seen.min() == seen.max() {
            return other.column(j).into_owned();
        }
        let inverse = (seen.len() as f64).sqrt() / seen.add_scalar(-seen.mean()).norm();
        (other.column(j) * inverse).add_scalar(-seen.mean() * inverse)
    };
    DMatrix::from_columns(&(0..train.ncols()).map(scaled).collect::<Vec<_>>())
}

pub fn fit_and_score(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    order: usize,
    lambda: f64,
) -> (f64, f64) {
    let (mut train, mut held) = (
        polynomial_features(train_x, order),
        polynomial_features(held_x, order),
    );
    if lambda > 0.0 {
        (train, held) = (standardize(&train, &train), standardize(&train, &held));
    }
    let (n, d) = train.shape();
    let mut stacked = train.clone().insert_rows(n, d - 1, 0.0);
    for j in 1..d {
        stacked[(n + j - 1, j)] = (n as f64 * lambda).sqrt();
    }
    let (q, r) = stacked.qr().unpack();
    let theta = r
        .solve_upper_triangular(&q.rows(0, n).tr_mul(train_y))
        .unwrap();
    (
        rmse(train_y, &(train * &theta)),
        rmse(held_y, &(held * &theta)),
    )
}

pub fn best_order(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    max_order: usize,
) -> usize {
    let error = |order| fit_and_score(train_x, train_y, held_x, held_y, order, 0.0).1;
    (0..=max_order)
        .min_by_key(|&order| error(order).to_bits())
        .unwrap()
}
