//! Exercise 3: a step of k-means.

use nalgebra::{DMatrix, RowDVector};

/// The clusters after each row of `points` moves to the nearest mean of the present ones.
/// `labels` uses every number below some k. Number the new clusters as you like; ties are not tested.
pub fn step(points: &DMatrix<f64>, labels: &[usize]) -> Vec<usize> {
    let nearest = |row| ranked(points, labels, row)[0].1;
    (0..labels.len()).map(nearest).collect()
}

/// Each cluster's distance from this row, and its label, nearest first.
fn ranked(points: &DMatrix<f64>, labels: &[usize], row: usize) -> Vec<(f64, usize)> {
    let distance = |label| {
        let members: Vec<usize> = (0..labels.len()).filter(|&i| labels[i] == label).collect();
        (
            (centre(points.select_rows(&members)) - points.row(row)).norm(),
            label,
        )
    };
    let mut all: Vec<_> = (0..=*labels.iter().max().unwrap()).map(distance).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

fn centre(members: DMatrix<f64>) -> RowDVector<f64> {
    members.row_mean()
}
