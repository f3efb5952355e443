use nalgebra::{DMatrix, DVector};

pub fn classify(points: &DMatrix<f64>, labels: &[usize], query: &DVector<f64>, k: usize) -> usize {
    let mut distances: Vec<f64> = points
        .row_iter()
        .map(|row| (row.transpose() - query).norm())
        .collect();
    let mut votes = vec![0; labels.iter().max().unwrap() + 1];
    for _ in 0..k {
        let nearest = (0..labels.len())
            .min_by(|&a, &b| distances[a].total_cmp(&distances[b]))
            .unwrap();
        votes[labels[nearest]] += 1;
        distances[nearest] = f64::INFINITY;
    }
    votes
        .iter()
        .position(|count| count == votes.iter().max().unwrap())
        .unwrap()
}
