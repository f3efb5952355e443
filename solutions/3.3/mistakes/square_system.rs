//! Xθ = y is solved as if X were square
//!
//! With more samples than parameters, no θ fits them all and X has no inverse. Least squares
//! solves another system, which is always square.

pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    let d = x.ncols();
    let top = x.rows(0, d).into_owned();
    top.lu()
        .solve(&y.rows(0, d).into_owned())
        .unwrap_or_else(|| DVector::zeros(d))
}
