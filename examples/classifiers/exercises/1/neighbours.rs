//! Exercise 1: nearest neighbours.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::{DMatrix, DVector};

/// The most common label among the `k` rows of `points` that are nearest to `query`.
/// Of two rows that are equally near, the first is nearer. The smallest label wins a tied vote.
pub fn classify(points: &DMatrix<f64>, labels: &[usize], query: &DVector<f64>, k: usize) -> usize {
    todo!()
}
