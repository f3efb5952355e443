//! The column of ones is missing
//!
//! Without it every fitted curve passes through the origin. Which power of x gives the intercept?

pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    DMatrix::from_fn(x.len(), order, |i, j| x[i].powi(j as i32 + 1))
}
