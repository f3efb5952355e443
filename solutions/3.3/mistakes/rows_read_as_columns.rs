//! The entries are laid out by rows but read by columns
//!
//! `DMatrix::from_vec` and `from_iterator` fill the first column, then the second. Look for the
//! constructor that goes row by row.

pub fn design_matrix(x: &[f64], order: usize) -> DMatrix<f64> {
    let entries = x
        .iter()
        .flat_map(|x| (0..=order).map(|power| x.powi(power as i32)));
    DMatrix::from_iterator(x.len(), order + 1, entries)
}
