//! Singular values by one-sided Jacobi rotations, which keep even the smallest accurate however
//! the columns are scaled.

use super::kernel::{dot, norm, vectorised};
use super::{DEPENDENT, column, column_mut};
use crate::{Error, Matrix, Result};

/// Convergence is quadratic, and takes about ten.
const MOST_SWEEPS: usize = 60;

/// The singular values of a square `a` that are not zero, and their right singular vectors as
/// columns. Rounding in each column of `a` is taken to be in proportion to its entry of `lengths`.
pub fn singular(a: &Matrix, lengths: &[f64]) -> Result<(Vec<f64>, Matrix)> {
    let size = a.ncols();
    // Each column is A·v above v, so that one rotation turns both.
    let mut work = Matrix::zeros(2 * size, size);
    for j in 0..size {
        column_mut(&mut work, j)[..size].copy_from_slice(column(a, j));
        work[(size + j, j)] = 1.0;
    }
    for _ in 0..MOST_SWEEPS {
        let mut squares: Vec<f64> = (0..size)
            .map(|j| {
                let (image, v) = column(&work, j).split_at(size);
                let noise: f64 = v.iter().zip(lengths).map(|(v, l)| v.abs() * l).sum();
                let square = dot(image, image);
                if square.sqrt() > DEPENDENT * noise { square } else { 0.0 }
            })
            .collect();
        if !sweep(work.as_mut_slice(), &mut squares) {
            let kept: Vec<usize> = (0..size).filter(|&j| squares[j] > 0.0).collect();
            let values = kept.iter().map(|&j| norm(&column(&work, j)[..size]));
            let vectors = Matrix::from_fn(size, kept.len(), |i, k| work[(size + i, kept[k])]);
            return Ok((values.collect(), vectors));
        }
    }
    Err(Error::NotConverged("the singular value decomposition"))
}

/// Makes each pair of columns orthogonal in turn, and says whether any had to move.
fn sweep(work: &mut [f64], squares: &mut [f64]) -> bool {
    let size = squares.len();
    let orthogonal = 2.0 * f64::EPSILON * (size as f64).sqrt();
    let mut moved = false;
    for p in 0..size {
        let (first, later) = work[2 * size * p..].split_at_mut(2 * size);
        for (q, second) in (p + 1..).zip(later.chunks_exact_mut(2 * size)) {
            let product = dot(&first[..size], second);
            let lengths = squares[p].sqrt() * squares[q].sqrt();
            if lengths == 0.0 || product.abs() <= orthogonal * lengths {
                continue;
            }
            let gap = (squares[q] - squares[p]) / 2.0;
            let tangent = product / (gap + gap.hypot(product).copysign(gap));
            let cosine = (1.0 + tangent * tangent).sqrt().recip();
            rotate(first, second, cosine, cosine * tangent);
            for (j, column, change) in [(p, &*first, -tangent * product), (q, &*second, tangent * product)] {
                // The update would lose the digits of a column that shrinks much.
                let is_safe = change > -squares[j] / 2.0;
                squares[j] = if is_safe { squares[j] + change } else { dot(&column[..size], column) };
            }
            moved = true;
        }
    }
    moved
}

fn rotate(first: &mut [f64], second: &mut [f64], cosine: f64, sine: f64) {
    vectorised(
        #[inline(always)]
        move || {
            for (a, b) in first.iter_mut().zip(second) {
                (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b);
            }
        },
    );
}
