//! Triangular factors by reflections, which never square the condition number.

use super::kernel::{add_multiple, dot, norm};
use super::rows::{Block, Rows, cached_height};
use super::triangle::Triangle;
use super::{DEPENDENT, column, column_mut, in_parts};
use crate::Matrix;
use std::ops::Range;

/// Below this a sum of squares has lost its digits to underflow, and counts as zero.
const VANISHED: f64 = 1e-290;

/// The reflection that folds a `tail` into the entry at its head.
struct Reflection<'a> {
    tail: &'a [f64],
    /// The head of the reflecting vector, whose other entries are the tail's.
    lead: f64,
    /// What the head becomes.
    folded: f64,
}

impl<'a> Reflection<'a> {
    fn new(head: f64, tail: &'a [f64]) -> Option<Self> {
        let squares = dot(tail, tail);
        let folded = -(head * head + squares).sqrt().copysign(head);
        let lead = head - folded;
        (squares > VANISHED).then_some(Self { tail, lead, folded })
    }

    fn apply(&self, head: &mut f64, tail: &mut [f64]) {
        let factor = (self.lead * *head + dot(self.tail, tail)) / (self.lead * self.folded);
        *head += factor * self.lead;
        add_multiple(tail, factor, self.tail);
    }
}

/// An upper triangular R with RᵀR = AᵀA + diag(`diagonal`), over these rows of A. Columns past
/// the end of `diagonal` get nothing added.
pub fn triangle(source: &dyn Rows, rows: Range<usize>, diagonal: &[f64]) -> Matrix {
    let width = source.width();
    let parts = in_parts(rows.clone(), width * width / 2, &|part| {
        let mut r = Matrix::zeros(width, width);
        if part.start == rows.start {
            (diagonal.iter().enumerate()).for_each(|(j, extra)| r[(j, j)] = extra.sqrt());
        }
        absorb(&mut r, source, part);
        r
    });
    (parts.into_iter().reduce(merged)).expect("there is always a part")
}

/// The triangle of the rows of two triangles together.
fn merged(mut r: Matrix, other: Matrix) -> Matrix {
    absorb(&mut r, &other, 0..other.nrows());
    r
}

fn absorb(r: &mut Matrix, source: &dyn Rows, rows: Range<usize>) {
    let width = source.width();
    let height = cached_height(width);
    let mut pivot = Vec::new();
    Block::each(source, rows, height, &mut |_, block| {
        for j in 0..width {
            block.column(j).clone_into(&mut pivot);
            if let Some(reflection) = Reflection::new(r[(j, j)], &pivot) {
                r[(j, j)] = reflection.folded;
                for k in j + 1..width {
                    reflection.apply(&mut r[(j, k)], block.column_mut(k));
                }
            }
        }
    });
}

/// A factor of a largest set of independent columns.
pub struct Pivoted {
    /// The independent columns, in the order of the triangle's.
    pub basis: Vec<usize>,
    pub triangle: Triangle,
    /// The other columns, each with the combination of the basis that makes it.
    pub dependent: Vec<(usize, Vec<f64>)>,
}

impl Pivoted {
    /// Takes the columns in order of how much is left of them, measured against `lengths`, so
    /// that their units play no part.
    pub fn new(mut a: Matrix, lengths: &[f64]) -> Self {
        let (rows, width) = a.shape();
        let mut order: Vec<usize> = (0..width).collect();
        let mut rank = 0;
        while rank < rows.min(width) {
            let left = |j: usize| norm(&column(&a, j)[rank..]) / lengths[order[j]];
            let independent = (rank..width).map(|j| (j, left(j))).filter(|c| c.1 > DEPENDENT);
            let Some((best, _)) = independent.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                break;
            };
            a.swap_columns(rank, best);
            order.swap(rank, best);
            let (pivot, later) = a.as_mut_slice()[rank * rows..].split_at_mut(rows);
            if let Some(reflection) = Reflection::new(pivot[rank], &pivot[rank + 1..]) {
                for other in later.chunks_exact_mut(rows) {
                    let (head, tail) = other.split_at_mut(rank + 1);
                    reflection.apply(&mut head[rank], tail);
                }
                pivot[rank] = reflection.folded;
            }
            rank += 1;
        }

        let mut triangle = Triangle(Matrix::zeros(rank, rank));
        for j in 0..rank {
            column_mut(&mut triangle.0, j)[..=j].copy_from_slice(&column(&a, j)[..=j]);
        }
        let express = |j: usize| {
            let mut shares = column(&a, j)[..rank].to_vec();
            triangle.backward(&mut shares);
            // A share that is only rounding would tie a tiny column to a huge one.
            for (share, &k) in shares.iter_mut().zip(&order) {
                if share.abs() * lengths[k] < DEPENDENT * lengths[order[j]] {
                    *share = 0.0;
                }
            }
            (order[j], shares)
        };
        Self { dependent: (rank..width).map(express).collect(), basis: order[..rank].to_vec(), triangle }
    }
}
