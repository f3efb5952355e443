use nalgebra::{DMatrix, DVector};

pub fn gradient(x: &DMatrix<f64>, y: &DVector<f64>, theta: &DVector<f64>) -> DVector<f64> {
    let mut sum = DVector::zeros(theta.len());
    for (row, label) in x.row_iter().zip(y.iter()) {
        let p = 0.5 + 0.5 * (row.tr_dot(theta) / 2.0).tanh();
        sum += row.transpose() * (p - label);
    }
    sum / y.len() as f64
}
