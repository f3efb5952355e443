//! Exercise 3.4: splits and K-fold cross-validation. The theory is in `cross_validation.md`.
//!
//! X has one row per sample. Inputs are non-empty and finite, λ is not negative, 2 ≤ k ≤ n, and
//! every fit has one solution.

use nalgebra::{DMatrix, DVector};

/// The training, validation and test parts of `shuffled`, each in its order there.
///
/// Of n entries, the test part is the last ⌈n · test_percent / 100⌉. Of the m that remain, the
/// validation part is the last ⌈m · validation_percent / 100⌉. A percentage is from 0 to 100.
pub fn split(
    shuffled: &[usize],
    test_percent: usize,
    validation_percent: usize,
) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let (rest, test) = cut(shuffled, test_percent);
    let (train, validation) = cut(&rest, validation_percent);
    (train, validation, test)
}

/// The rows `0..n` in k consecutive runs. The first n mod k runs are one longer than the others.
pub fn k_folds(n: usize, k: usize) -> Vec<Vec<usize>> {
    let start = |fold| fold_start(n, k, fold);
    (0..k)
        .map(|fold| (start(fold)..start(fold + 1)).collect())
        .collect()
}

/// The mean, over the folds of [`k_folds`], of the mean squared error on the fold.
///
/// Each fold is scored by the θ that minimises (1/N)‖Xθ − y‖² + λ‖θ‖² on the N rows outside it.
/// No column is added. With λ > 0, those rows may be fewer than the columns.
pub fn cross_validate(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, k: usize) -> f64 {
    let folds = k_folds(x.nrows(), k);
    let misses: Vec<_> = folds
        .iter()
        .map(|fold| misses(x, y, lambda, fold))
        .collect();
    score(&misses)
}

/// The candidate with the least error by [`cross_validate`].
///
/// The candidates come in any order, and the first wins a tie.
pub fn select_lambda(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> f64 {
    let errors = lambdas
        .iter()
        .map(|&lambda| cross_validate(x, y, lambda, k));
    lambdas[first_least(errors)]
}

/// The rows that stay, and the last `percent` of them.
fn cut(rows: &[usize], percent: usize) -> (Vec<usize>, Vec<usize>) {
    let (kept, held) = rows.split_at(rows.len() - share(rows.len(), percent));
    (kept.to_vec(), held.to_vec())
}

/// In whole numbers, because 25.0 * 0.28 is a little more than 7.
fn share(count: usize, percent: usize) -> usize {
    (count * percent).div_ceil(100)
}

fn fold_start(n: usize, k: usize, fold: usize) -> usize {
    fold * (n / k) + fold.min(n % k)
}

/// Prediction minus label on each row of the fold.
fn misses(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, fold: &[usize]) -> DVector<f64> {
    x.select_rows(fold) * fit_without(x, y, lambda, fold) - y.select_rows(fold)
}

fn fit_without(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64, fold: &[usize]) -> DVector<f64> {
    let (x, y) = without(x, y, fold);
    solve(&x, &y, lambda * x.nrows() as f64)
}

fn without(x: &DMatrix<f64>, y: &DVector<f64>, fold: &[usize]) -> (DMatrix<f64>, DVector<f64>) {
    let kept: Vec<usize> = (0..x.nrows()).filter(|row| !fold.contains(row)).collect();
    (x.select_rows(&kept), y.select_rows(&kept))
}

/// Solves (XᵀX + penalty · I) θ = Xᵀy.
fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalty: f64) -> DVector<f64> {
    let system = x.transpose() * x + DMatrix::identity(x.ncols(), x.ncols()) * penalty;
    let factors = system.cholesky().expect("the fit has one solution");
    factors.solve(&(x.transpose() * y))
}

fn score(folds: &[DVector<f64>]) -> f64 {
    folds.iter().map(fold_error).sum::<f64>() / folds.len() as f64
}

fn fold_error(misses: &DVector<f64>) -> f64 {
    misses.norm_squared() / misses.len() as f64
}

/// The position of the least error. Of equal ones, `min_by` keeps the first.
fn first_least(errors: impl Iterator<Item = f64>) -> usize {
    let least = errors.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    least.expect("there is a candidate").0
}
