/// The same clusters, each numbered by its first point.
pub fn renumbered(labels: &[usize]) -> Vec<usize> {
    let first = |label| labels.iter().position(|other| other == label).unwrap();
    labels.iter().map(first).collect()
}
