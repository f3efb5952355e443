/// By how much the nearest centre wins, at the point where that is least.
pub fn margin(points: &DMatrix<f64>, labels: &[usize]) -> f64 {
    let rankings = (0..labels.len()).map(|row| ranked(points, labels, row));
    rankings
        .map(|all| all[1].0 - all[0].0)
        .fold(f64::INFINITY, f64::min)
}
