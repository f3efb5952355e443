//! What the checks of 3.5 need beyond formulas.

use nalgebra::DMatrix;

/// Entries that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-11;

/// The first column, then the others in rising order, so that their order does not count.
pub fn sorted_columns(matrix: &DMatrix<f64>) -> DMatrix<f64> {
    let mut sorted: Vec<&[f64]> = Vec::new();
    for column in matrix.as_slice().chunks(matrix.nrows().max(1)) {
        let place = sorted.get(1..).map_or(0, |rest| {
            1 + rest.partition_point(|other| is_before(other, column))
        });
        sorted.insert(place, column);
    }
    DMatrix::from_vec(matrix.nrows(), matrix.ncols(), sorted.concat())
}

/// By the first row in which the two differ.
fn is_before(one: &[f64], other: &[f64]) -> bool {
    let mut pairs = one.iter().zip(other);
    pairs
        .find(|(a, b)| (*a - *b).abs() > ROUNDING * a.abs())
        .is_some_and(|(a, b)| a < b)
}
