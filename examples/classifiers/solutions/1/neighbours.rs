//! Exercise 1: nearest neighbours.

use nalgebra::{DMatrix, DVector};

/// The most common label among the `k` rows of `points` that are nearest to `query`.
/// Of two rows that are equally near, the first is nearer. The smallest label wins a tied vote.
pub fn classify(points: &DMatrix<f64>, labels: &[usize], query: &DVector<f64>, k: usize) -> usize {
    let distance = |row: usize| (points.row(row).transpose() - query).norm_squared();
    let mut rows: Vec<usize> = (0..labels.len()).collect();
    rows.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    winner(rows[..k].iter().map(|&row| labels[row]).collect())
}

fn winner(mut votes: Vec<usize>) -> usize {
    votes.sort_by(|a, b| b.cmp(a));
    votes
        .chunk_by(|a, b| a == b)
        .max_by_key(|run| run.len())
        .unwrap()[0]
}
