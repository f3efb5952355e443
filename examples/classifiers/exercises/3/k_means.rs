//! Exercise 3: a step of k-means.

// Parameters are unused until their function is written.
#![allow(unused_variables)]

use nalgebra::DMatrix;

/// The clusters after each row of `points` moves to the nearest mean of the present ones.
/// `labels` uses every number below some k. Number the new clusters as you like; ties are not tested.
pub fn step(points: &DMatrix<f64>, labels: &[usize]) -> Vec<usize> {
    todo!()
}
