//! The powers run downwards
//!
//! Some libraries put the highest power first. Here θ starts with the intercept, and the columns
//! follow θ.

pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    DMatrix::from_fn(x.len(), order + 1, |i, j| x[i].powi((order - j) as i32))
}
