//! Each last term as what is left of the whole squared error, by the identities of the worksheet.

use nalgebra::{DMatrix, DVector};

pub fn variance_and_bias(samples: &[f64], a: f64) -> (f64, f64) {
    let n = samples.len() as f64;
    let error = samples.iter().map(|x| (x - a) * (x - a)).sum::<f64>() / n;
    let bias = samples.iter().map(|x| x / n).sum::<f64>() - a;
    (error - bias * bias, bias * bias)
}

pub fn mean_predictor(predictions: &DMatrix<f64>) -> DVector<f64> {
    predictions.transpose().column_mean()
}

pub fn decompose(predictions: &DMatrix<f64>, labels: &DMatrix<f64>) -> (f64, f64, f64) {
    let best = mean_predictor(labels);
    let (mut variance, mut bias, mut error) = (0.0, 0.0, 0.0);
    for j in 0..labels.ncols() {
        let predicted: Vec<f64> = predictions.column(j).iter().copied().collect();
        let (spread, gap) = variance_and_bias(&predicted, best[j]);
        variance += spread;
        bias += gap;
        for h in &predicted {
            for y in labels.column(j).iter() {
                error += (h - y).powi(2) / (predictions.nrows() * labels.nrows()) as f64;
            }
        }
    }
    let points = labels.ncols() as f64;
    (
        variance / points,
        bias / points,
        (error - variance - bias) / points,
    )
}
