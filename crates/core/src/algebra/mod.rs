//! The dense linear algebra under the fits.
//!
//! nalgebra's own factorisations are not used: its SVD is wrong on some rank-deficient input, and
//! its QR and Cholesky are neither blocked nor parallel.

pub mod extended;
pub mod householder;
pub mod jacobi;
pub mod kernel;
pub mod rows;
pub mod triangle;

use crate::Matrix;
use rayon::prelude::*;
use std::ops::Range;

/// A column counts as dependent when the part of it that the others can't express is below this
/// share of its length. Rounding leaves about 1e-15; NIST's hardest design has about 1e-9.
pub const DEPENDENT: f64 = 1e-12;

/// Waking a thread costs about as much as this many multiplications.
const WORTH_A_THREAD: usize = 500_000;

pub fn column(matrix: &Matrix, j: usize) -> &[f64] {
    &matrix.as_slice()[j * matrix.nrows()..][..matrix.nrows()]
}

pub fn column_mut(matrix: &mut Matrix, j: usize) -> &mut [f64] {
    let rows = matrix.nrows();
    &mut matrix.as_mut_slice()[j * rows..][..rows]
}

/// `range` in consecutive runs of `size`, the last perhaps shorter.
pub fn runs(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    (range.step_by(size)).map(move |start| start..end.min(start + size))
}

/// Does `job` on consecutive parts of `items`, on as many threads as items that each take
/// `cost` multiplications are worth. There is at least one part.
pub fn in_parts<T: Send>(items: Range<usize>, cost: usize, job: &(dyn Fn(Range<usize>) -> T + Sync)) -> Vec<T> {
    let count = items.len();
    let worth = count.saturating_mul(cost) / WORTH_A_THREAD;
    if worth < 2 {
        return vec![job(items)];
    }
    let size = count.div_ceil(worth.min(rayon::current_num_threads()));
    let parts: Vec<_> = runs(items, size).collect();
    parts.into_par_iter().map(job).collect()
}
