//! Conditions that keep the cases of 3.4 fair and telling.

/// A lead of less than this is a near tie.
const MARGIN: f64 = 1e-3;

/// The worst condition number of XᵀX, over the fits of the k folds.
pub fn worst_condition(x: &DMatrix<f64>, k: usize) -> f64 {
    let condition = |fold: &Vec<usize>| {
        let kept = x.clone().remove_rows(fold[0], fold.len());
        let eigenvalues = (kept.transpose() * &kept).symmetric_eigenvalues();
        eigenvalues.max().max(1.0) / eigenvalues.min().max(1e-12)
    };
    k_folds(x.nrows(), k)
        .iter()
        .map(condition)
        .fold(0.0, f64::max)
}

/// Whether the candidate at this position clearly beats every other.
pub fn wins(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize, winner: usize) -> bool {
    let error = |position: usize| cross_validate(x, y, lambdas[position], k);
    let least = error(winner);
    (0..lambdas.len())
        .all(|rival| rival == winner || error(rival) > least + MARGIN * least.max(1.0))
}

/// Whether any other number of folds would choose the other of two candidates.
pub fn k_decides(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> bool {
    let mut others = (2..=x.nrows()).filter(|&other| other != k);
    others.all(|other| {
        is_reversed_by(x, y, lambdas, k, |lambda| {
            cross_validate(x, y, lambda, other)
        })
    })
}

/// Whether the error of all rows together would choose the other of two candidates.
pub fn pooling_decides(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> bool {
    is_reversed_by(x, y, lambdas, k, |lambda| {
        sum_over_folds(x, y, lambda, k, DVector::norm_squared)
    })
}

/// Whether absolute errors, and roots of the folds' errors, would both choose the other of two
/// candidates.
pub fn squaring_decides(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> bool {
    let errors: [fn(&DVector<f64>) -> f64; 2] = [
        |misses| misses.abs().mean(),
        |misses| fold_error(misses).sqrt(),
    ];
    errors.into_iter().all(|error| {
        is_reversed_by(x, y, lambdas, k, |lambda| {
            sum_over_folds(x, y, lambda, k, error)
        })
    })
}

fn sum_over_folds(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    k: usize,
    error: fn(&DVector<f64>) -> f64,
) -> f64 {
    k_folds(x.nrows(), k)
        .iter()
        .map(|fold| error(&misses(x, y, lambda, fold)))
        .sum()
}

fn is_reversed_by(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambdas: &[f64],
    k: usize,
    rival: impl Fn(f64) -> f64,
) -> bool {
    let lead = cross_validate(x, y, lambdas[0], k) - cross_validate(x, y, lambdas[1], k);
    lead.abs() > MARGIN && lead.signum() * (rival(lambdas[0]) - rival(lambdas[1])) < -MARGIN
}
