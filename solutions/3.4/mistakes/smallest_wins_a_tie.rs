//! The smallest λ wins a tie
//!
//! The candidates come in any order, and of two that do equally well the earlier is kept. Sorting
//! them, or comparing pairs of an error and a λ, loses that order.

pub fn select_lambda(x: &DMatrix<f64>, y: &DVector<f64>, lambdas: &[f64], k: usize) -> f64 {
    let mut sorted = lambdas.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[first_least(sorted.iter().map(|&lambda| cross_validate(x, y, lambda, k)))]
}
