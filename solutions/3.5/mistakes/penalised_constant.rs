//! The constant is penalised
//!
//! That pulls every prediction towards zero minutes. Unlike in exercise 3.2's plain ridge, the first
//! parameter is free here.

fn penalties(train: &DMatrix<f64>, lambda: f64) -> DVector<f64> {
    DVector::repeat(train.ncols(), train.nrows() as f64 * lambda)
}
