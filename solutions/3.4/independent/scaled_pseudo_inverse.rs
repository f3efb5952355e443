//! The pseudo-inverse of XᵀX/N + λI, and ceilings in floating point.

use nalgebra::{DMatrix, DVector};

pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let staying =
        |n: usize, percent: usize| n - (n as f64 * percent as f64 / 100.0).ceil() as usize;
    let m = staying(shuffled.len(), test_percent);
    let t = staying(m, validation_percent);
    (
        shuffled[..t].into(),
        shuffled[t..m].into(),
        shuffled[m..].into(),
    )
}

pub fn k_folds(n: usize, k: usize) -> Vec<Vec<usize>> {
    let mut owners: Vec<usize> = (0..n).map(|row| row % k).collect();
    owners.sort();
    (0..k)
        .map(|fold| (0..n).filter(|&row| owners[row] == fold).collect())
        .collect()
}

pub fn cross_validate(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, k: usize) -> f64 {
    let error = |fold: Vec<usize>| {
        let (a, b) = (
            x.clone().remove_rows_at(&fold),
            y.clone().remove_rows_at(&fold),
        );
        let (n, d) = (a.nrows() as f64, a.ncols());
        let system = a.transpose() * &a / n + lambda * DMatrix::identity(d, d);
        let theta = system.pseudo_inverse(1e-9).unwrap() * (a.transpose() * b / n);
        let squares = fold
            .iter()
            .map(|&row| ((x.row(row) * &theta)[0] - y[row]).powi(2));
        squares.sum::<f64>() / fold.len() as f64
    };
    k_folds(x.nrows(), k).into_iter().map(error).sum::<f64>() / k as f64
}

pub fn select_lambda(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> f64 {
    let mut best = (f64::INFINITY, f64::NAN);
    for &lambda in lambdas {
        let error = cross_validate(x, y, lambda, k);
        if error < best.0 - 1e-12 {
            best = (error, lambda);
        }
    }
    best.1
}
