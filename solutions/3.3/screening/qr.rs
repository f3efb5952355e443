//! Householder QR of X.

pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    let (q, r) = x.clone().qr().unpack();
    r.solve_upper_triangular(&(q.transpose() * y)).unwrap()
}
