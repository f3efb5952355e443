//! The error is returned, not its λ
//!
//! Keep both while you search: the error to compare by, and the candidate that gave it.

pub fn select_lambda(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> f64 {
    lambdas
        .iter()
        .map(|&lambda| cross_validate(x, y, lambda, k))
        .fold(f64::MAX, f64::min)
}
