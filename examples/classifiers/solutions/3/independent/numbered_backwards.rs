use nalgebra::DMatrix;

pub fn step(points: &DMatrix<f64>, labels: &[usize]) -> Vec<usize> {
    let k = labels.iter().max().unwrap() + 1;
    let size = |label| labels.iter().filter(|&&other| other == label).count() as f64;
    let shares = DMatrix::from_fn(k, labels.len(), |label, i| {
        f64::from(labels[i] == label) / size(label)
    });
    let centres = shares * points;
    let nearest = |i| {
        let distance = |label| (centres.row(label) - points.row(i)).norm_squared();
        (0..k)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .unwrap()
    };
    (0..labels.len()).map(|i| k - nearest(i)).collect()
}
