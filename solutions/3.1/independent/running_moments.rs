//! Welford's running mean and variance.

use nalgebra::{DMatrix, DVector};

fn moments<'a>(values: impl IntoIterator<Item = &'a f64>) -> (f64, f64) {
    let (mut count, mut mean, mut squares) = (0.0, 0.0, 0.0);
    for value in values {
        count += 1.0;
        let surprise = value - mean;
        mean += surprise / count;
        squares += surprise * (value - mean);
    }
    (mean, squares / count)
}

pub fn variance_and_bias(samples: &[f64], a: f64) -> (f64, f64) {
    let (mean, variance) = moments(samples);
    (variance, (a - mean) * (a - mean))
}

pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    DVector::from_fn(predictions.ncols(), |j, _| {
        moments(&predictions.column(j)).0
    })
}

pub fn decompose(predictions: &DMatrix<f64>, labels: &DMatrix<f64>) -> (f64, f64, f64) {
    let share = 1.0 / labels.ncols() as f64;
    let mut terms = (0.0, 0.0, 0.0);
    for (predicted, drawn) in predictions.column_iter().zip(labels.column_iter()) {
        let (typical, variance) = moments(&predicted);
        let (best, noise) = moments(&drawn);
        terms.0 += share * variance;
        terms.1 += share * (typical - best).powi(2);
        terms.2 += share * noise;
    }
    terms
}
