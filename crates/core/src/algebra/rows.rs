//! Tall matrices that are produced a block of rows at a time, and their Gram matrix AᵀA.

use super::kernel::vectorised;
use super::{in_parts, runs};
use crate::Matrix;
use pulp::{Arch, Simd, WithSimd};
use std::ops::Range;

/// The most rows in a block: a tile's columns then stay in the first-level cache.
pub const BLOCK_ROWS: usize = 512;
/// Entries in a cache line, which is also the widest vector.
const LINE: usize = 8;
/// A multiple of the sides of every tile.
const TILES: usize = 12;
/// Columns of a block that stay in the second-level cache together.
const PANEL: usize = 8 * TILES;
/// Entries of a block that stays in the second-level cache as a whole.
const CACHED_ENTRIES: usize = 96 * 1024;

/// The height for a block that is swept many times over.
pub fn cached_height(width: usize) -> usize {
    (CACHED_ENTRIES / width.max(1)).clamp(64, 1024) / 32 * 32
}

/// A matrix that need never be in memory all at once.
pub trait Rows: Sync {
    fn count(&self) -> usize;
    fn width(&self) -> usize;
    /// Writes these rows into every column of `block`.
    fn fill(&self, rows: Range<usize>, block: &mut Block);
}

impl Rows for Matrix {
    fn count(&self) -> usize {
        self.nrows()
    }

    fn width(&self) -> usize {
        self.ncols()
    }

    fn fill(&self, rows: Range<usize>, block: &mut Block) {
        for j in 0..self.ncols() {
            let entries = &super::column(self, j)[rows.clone()];
            block.column_mut(j).copy_from_slice(entries);
        }
    }
}

/// Some rows, column by column, aligned and padded with zeros for the vector unit.
pub struct Block {
    entries: Vec<f64>,
    start: usize,
    stride: usize,
    height: usize,
    width: usize,
}

impl Block {
    /// Room for up to `height` rows.
    pub fn new(height: usize, width: usize) -> Self {
        // An odd number of lines keeps the columns from sharing cache sets.
        let stride = (height.div_ceil(LINE) | 1) * LINE;
        let entries = vec![0.0; stride * width.next_multiple_of(TILES) + LINE];
        Self { start: entries.as_ptr().align_offset(LINE * size_of::<f64>()) % LINE, entries, stride, height, width }
    }

    /// Calls `visit` with each block of `rows` in turn.
    pub fn each(source: &dyn Rows, rows: Range<usize>, height: usize, visit: &mut dyn FnMut(Range<usize>, &mut Self)) {
        let mut block = Self::new(height.min(rows.len()), source.width());
        for rows in runs(rows, height) {
            if rows.len() < block.height {
                for j in 0..block.width {
                    block.column_mut(j)[rows.len()..].fill(0.0);
                }
                block.height = rows.len();
            }
            source.fill(rows.clone(), &mut block);
            visit(rows, &mut block);
        }
    }

    pub fn column(&self, j: usize) -> &[f64] {
        &self.entries[self.start + j * self.stride..][..self.height]
    }

    pub fn column_mut(&mut self, j: usize) -> &mut [f64] {
        &mut self.entries[self.start + j * self.stride..][..self.height]
    }

    /// Makes column `target` the product of an earlier column and `factors`.
    pub fn multiply(&mut self, target: usize, earlier: usize, factors: &[f64]) {
        let (before, rest) = self.entries[self.start..].split_at_mut(target * self.stride);
        let pairs = before[earlier * self.stride..].iter().zip(factors);
        vectorised(
            #[inline(always)]
            move || rest.iter_mut().zip(pairs).for_each(|(t, (a, b))| *t = a * b),
        );
    }

    /// Adds `sign` · BᵀB to the upper triangle of `sum`, from row and column `corner` on.
    pub fn add_products(&self, sign: f64, sum: &mut Matrix, corner: usize) {
        Arch::new().dispatch(Products { block: self, sign, sum, corner });
    }
}

struct Products<'a> {
    block: &'a Block,
    sign: f64,
    sum: &'a mut Matrix,
    corner: usize,
}

impl WithSimd for Products<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // The largest tile whose sums and operands all fit in registers.
        if S::REGISTER_COUNT >= 32 {
            self.by_tiles::<S, 4, 6>(simd);
        } else {
            self.by_tiles::<S, 3, 4>(simd);
        }
    }
}

impl Products<'_> {
    #[inline(always)]
    fn by_tiles<S: Simd, const A: usize, const B: usize>(self, simd: S) {
        let (block, size) = (self.block, self.sum.nrows());
        let sum = &mut self.sum.as_mut_slice()[self.corner * (size + 1)..];
        let entries = S::as_simd_f64s(&block.entries[block.start..]).0;
        let length = block.height.div_ceil(S::F64_LANES);
        let column = |j: usize| &entries[j * block.stride / S::F64_LANES..][..length];
        for panel in runs(0..block.width, PANEL) {
            for j in (panel.start..block.width).step_by(B) {
                for i in (panel.start..panel.end.min(j + B)).step_by(A) {
                    let left: [_; A] = std::array::from_fn(|a| column(i + a));
                    let right: [_; B] = std::array::from_fn(|b| column(j + b));
                    let tile = tile(simd, left, right, length);
                    for (j, products) in (j..block.width).zip(tile) {
                        for (i, product) in (i..j + 1).zip(products) {
                            sum[j * size + i] += self.sign * product;
                        }
                    }
                }
            }
        }
    }
}

/// The dot product of each of `right` with each of `left`.
#[inline(always)]
fn tile<S: Simd, const A: usize, const B: usize>(
    simd: S,
    left: [&[S::f64s]; A],
    right: [&[S::f64s]; B],
    length: usize,
) -> [[f64; A]; B] {
    assert!(left.iter().chain(&right).all(|c| c.len() == length));
    let mut sums = [[simd.splat_f64s(0.0); A]; B];
    for row in 0..length {
        for b in 0..B {
            for a in 0..A {
                sums[b][a] = simd.mul_add_e_f64s(left[a][row], right[b][row], sums[b][a]);
            }
        }
    }
    let mut tile = [[0.0; A]; B];
    for b in 0..B {
        for a in 0..A {
            tile[b][a] = simd.reduce_sum_f64s(sums[b][a]);
        }
    }
    tile
}

/// AᵀA over these rows of A.
pub fn gram(source: &dyn Rows, rows: Range<usize>) -> Matrix {
    let width = source.width();
    let parts = in_parts(rows, width * width / 8 + width, &|part| {
        let mut sum = Matrix::zeros(width, width);
        Block::each(source, part, BLOCK_ROWS, &mut |_, block| {
            block.add_products(1.0, &mut sum, 0);
        });
        sum
    });
    let mut sum = (parts.into_iter().reduce(|a, b| a + b)).expect("there is always a part");
    sum.fill_lower_triangle_with_upper_triangle();
    sum
}
