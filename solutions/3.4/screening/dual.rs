//! The dual form, which inverts an N×N matrix that only the penalty keeps from being singular.

fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalty: f64) -> DVector<f64> {
    if penalty == 0.0 {
        return (x.transpose() * x).try_inverse().unwrap() * x.transpose() * y;
    }
    let system = x * x.transpose() + DMatrix::identity(x.nrows(), x.nrows()) * penalty;
    x.transpose() * system.try_inverse().unwrap() * y
}
