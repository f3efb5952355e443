//! An upper triangular R with RᵀR = AᵀA + D, and the systems that it solves.

use super::kernel::{add_multiple, dot, norm};
use super::rows::{Block, Rows, gram};
use super::{column, column_mut, householder, runs};
use crate::Matrix;
use crate::random::Random;

/// Rows of R that are finished before the rest of the matrix is updated, at full speed.
const STRIP: usize = 96;
/// Up to this [`Triangle::inflation`], solving through AᵀA keeps 11 digits without refinement.
pub const MILD: f64 = 1e4;

pub struct Triangle(pub Matrix);

impl Triangle {
    /// The Cholesky factor of a symmetric matrix; none if it is not positive definite.
    pub fn cholesky(mut matrix: Matrix) -> Option<Self> {
        let size = matrix.nrows();
        for strip in runs(0..size, STRIP) {
            let entries = matrix.as_mut_slice();
            // Row by row, because the entries of a row don't wait for one another.
            for i in strip.clone() {
                let (pivot, later) = entries[i * size..].split_at_mut(size);
                let square = pivot[i] - dot(&pivot[strip.start..i], &pivot[strip.start..]);
                if !square.is_normal() || square < 0.0 {
                    return None;
                }
                pivot[i] = square.sqrt();
                pivot[i + 1..].fill(0.0);
                let (above, inverse) = (&pivot[strip.start..i], pivot[i].recip());
                for other in later.chunks_exact_mut(size) {
                    other[i] = (other[i] - dot(above, &other[strip.start..])) * inverse;
                }
            }
            if strip.end < size {
                let mut block = Block::new(strip.len(), size - strip.end);
                for j in strip.end..size {
                    let finished = &column(&matrix, j)[strip.clone()];
                    block.column_mut(j - strip.end).copy_from_slice(finished);
                }
                block.add_products(-1.0, &mut matrix, strip.end);
            }
        }
        Some(Self(matrix))
    }

    /// The Cholesky factor of the leading part of `gram` plus a diagonal, with its inflation.
    pub fn of_gram(gram: &Matrix, diagonal: &[f64]) -> Option<(Self, f64)> {
        let size = diagonal.len();
        let mut matrix = Matrix::zeros(size, size);
        for (j, extra) in diagonal.iter().enumerate() {
            column_mut(&mut matrix, j).copy_from_slice(&column(gram, j)[..size]);
            matrix[(j, j)] += extra;
        }
        let triangle = Self::cholesky(matrix)?;
        let inflation = triangle.inflation(size);
        Some((triangle, inflation))
    }

    /// A factor that needs no refinement: by Cholesky where that is harmless, else by reflections.
    pub fn accurate(source: &dyn Rows, diagonal: &[f64]) -> Self {
        match Self::of_gram(&gram(source, 0..source.count()), diagonal) {
            Some((triangle, inflation)) if inflation <= MILD => triangle,
            _ => Self(householder::triangle(source, 0..source.count(), diagonal)),
        }
    }

    /// Solves Rᵀx = b in place, with as many leading columns as `b` has entries.
    pub fn forward(&self, b: &mut [f64]) {
        for j in 0..b.len() {
            let column = column(&self.0, j);
            b[j] = (b[j] - dot(&b[..j], column)) / column[j];
        }
    }

    /// Solves Rx = b likewise.
    pub fn backward(&self, b: &mut [f64]) {
        for j in (0..b.len()).rev() {
            let column = column(&self.0, j);
            b[j] /= column[j];
            let solved = b[j];
            add_multiple(&mut b[..j], -solved, column);
        }
    }

    /// Solves RᵀRx = b likewise, and gives ‖Rx‖.
    pub fn solve(&self, b: &mut [f64]) -> f64 {
        self.forward(b);
        let length = norm(b);
        self.backward(b);
        length
    }

    /// About how much solving with the first `size` columns magnifies errors in RᵀR: one over its
    /// least eigenvalue, once the columns have unit length. Estimated by inverse iteration.
    pub fn inflation(&self, size: usize) -> f64 {
        let lengths: Vec<f64> = (0..size).map(|j| norm(&column(&self.0, j)[..=j])).collect();
        let mut random = Random::new(0);
        let mut probe: Vec<f64> = (0..size).map(|_| random.uniform() - 0.5).collect();
        for _ in 0..3 {
            let shrink = norm(&probe).recip();
            (probe.iter_mut().zip(&lengths)).for_each(|(p, length)| *p *= length * shrink);
            self.solve(&mut probe);
            (probe.iter_mut().zip(&lengths)).for_each(|(p, length)| *p *= length);
        }
        let estimate = norm(&probe);
        if estimate.is_nan() { f64::INFINITY } else { estimate }
    }
}
