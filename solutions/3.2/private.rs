//! Conditions that keep the cases of 3.2 fair.

/// The least size of any parameter after any step. A column of zeros is left out, since its
/// parameter stays exactly zero by every method.
pub fn nearest_to_zero(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    eta: f64,
    steps: usize,
) -> f64 {
    let moving: Vec<usize> = (0..x.ncols())
        .filter(|&j| x.column(j).amax() > 0.0)
        .collect();
    let mut theta = DVector::zeros(x.ncols());
    let mut nearest = f64::MAX;
    for _ in 0..steps {
        theta = l1_step(&theta, &error_gradient(x, y, &theta), eta, lambda);
        nearest = moving
            .iter()
            .map(|&j| theta[j].abs())
            .fold(nearest, f64::min);
    }
    nearest
}
