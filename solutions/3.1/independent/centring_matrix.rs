//! Means as products with a vector of 1/n, and variances as norms of centred matrices.

use nalgebra::{DMatrix, DVector};

pub fn variance_and_bias(samples: &[f64], a: f64) -> (f64, f64) {
    let samples = DVector::from_column_slice(samples);
    (samples.variance(), samples.add_scalar(-a).mean().powf(2.0))
}

pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    let n = predictions.nrows();
    predictions.transpose() * DVector::repeat(n, 1.0 / n as f64)
}

fn spread(matrix: &DMatrix<f64>) -> f64 {
    let n = matrix.nrows();
    let centring = DMatrix::identity(n, n) - DMatrix::repeat(n, n, 1.0 / n as f64);
    (centring * matrix).norm_squared() / matrix.len() as f64
}

pub fn decompose(predictions: &DMatrix<f64>, labels: &DMatrix<f64>) -> (f64, f64, f64) {
    let gap = mean_predictor(predictions) - mean_predictor(labels);
    (
        spread(predictions),
        gap.dot(&gap) / gap.len() as f64,
        spread(labels),
    )
}
