//! QR of X with the fold's rows set to zero, and the penalty as further rows.

use nalgebra::{DMatrix, DVector};

pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let mut train = shuffled.to_vec();
    let mut hold = |percent: usize| {
        let (wanted, mut held) = (train.len() * percent, Vec::new());
        while held.len() * 100 < wanted {
            held.insert(0, train.pop().unwrap());
        }
        held
    };
    let (test, validation) = (hold(test_percent), hold(validation_percent));
    (train, validation, test)
}

pub fn k_folds(n: usize, k: usize) -> Vec<Vec<usize>> {
    let rows: Vec<usize> = (0..n).collect();
    let (long, short) = rows.split_at(n % k * (n / k + 1));
    long.chunks(n / k + 1)
        .chain(short.chunks(n / k))
        .map(Vec::from)
        .collect()
}

pub fn cross_validate(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, k: usize) -> f64 {
    let (n, d) = x.shape();
    let error = |fold: &Vec<usize>| {
        let mut stacked = x.clone().insert_rows(n, d, 0.0);
        stacked.rows_mut(fold[0], fold.len()).fill(0.0);
        stacked
            .rows_mut(n, d)
            .fill_diagonal((lambda * (n - fold.len()) as f64).sqrt());
        let (q, r) = stacked.qr().unpack();
        let theta = r.solve_upper_triangular(&q.rows(0, n).tr_mul(y)).unwrap();
        (x * theta - y)
            .rows(fold[0], fold.len())
            .map(|miss| miss * miss)
            .mean()
    };
    DVector::from_iterator(k, k_folds(n, k).iter().map(error)).mean()
}

pub fn select_lambda(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> f64 {
    let mut ranked: Vec<_> = lambdas
        .iter()
        .map(|&lambda| (cross_validate(x, y, lambda, k), lambda))
        .collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked[0].1
}
