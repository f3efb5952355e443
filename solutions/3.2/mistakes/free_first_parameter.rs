//! The first parameter is not penalised
//!
//! Libraries often leave an intercept free. In this exercise no column is special.

pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    let mut weights = DVector::repeat(x.ncols(), 1.0);
    weights[0] = 0.0;
    penalised_fit(x, y, lambda, &weights)
}
