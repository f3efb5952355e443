//! A design matrix and its labels, checked once.

use crate::algebra::kernel::{combine, mean_and_size};
use crate::algebra::rows::{Block, Rows};
use crate::algebra::{column, in_parts};
use crate::error::same;
use crate::{Error, Matrix, Result};
use std::ops::{Range, RangeInclusive};

/// Products of two such sizes, and their rounding errors, are ordinary `f64`s.
const SIZES: RangeInclusive<f64> = 1e-120..=1e120;

/// Finite, not empty and of matching shapes. With an intercept, every column is used less its
/// mean; the labels are column `width()`.
pub struct Design<'a> {
    pub x: &'a Matrix,
    pub y: &'a [f64],
    pub intercept: bool,
    /// What is taken off each column, and last off the labels: zero without an intercept.
    pub centres: Vec<f64>,
}

impl<'a> Design<'a> {
    pub fn new(x: &'a Matrix, y: &'a [f64], intercept: bool) -> Result<Self> {
        if x.nrows() == 0 || x.ncols() == 0 && !intercept {
            return Err(Error::Empty("X"));
        }
        same("the length of y", y.len(), x.nrows())?;
        let centre = |name, values: &[f64]| match mean_and_size(values) {
            (mean, size) if size == 0.0 || SIZES.contains(&size) => Ok(if intercept { mean } else { 0.0 }),
            _ => crate::error::numbers(name, values).and(Err(Error::Magnitude(name))),
        };
        let parts: Vec<Vec<_>> =
            in_parts(0..x.ncols(), 2 * y.len(), &|part| part.map(|j| centre("X", column(x, j))).collect());
        let centres = parts.into_iter().flatten().chain([centre("y", y)]);
        Ok(Self { x, y, intercept, centres: centres.collect::<Result<_>>()? })
    }

    pub fn count(&self) -> usize {
        self.y.len()
    }

    pub fn width(&self) -> usize {
        self.x.ncols()
    }

    /// A column as it was given.
    pub fn column(&self, j: usize) -> &[f64] {
        if j < self.width() { column(self.x, j) } else { self.y }
    }

    /// Writes these rows of a centred column.
    pub fn write(&self, j: usize, rows: Range<usize>, target: &mut [f64]) {
        let centre = self.centres[j];
        combine(target, &self.column(j)[rows], move |_, x| x - centre);
    }

    pub fn centred_column(&self, j: usize) -> Vec<f64> {
        let mut values = vec![0.0; self.count()];
        self.write(j, 0..self.count(), &mut values);
        values
    }

    /// These centred columns, as a matrix.
    pub fn centred(&self, columns: impl IntoIterator<Item = usize>) -> Centred<'_> {
        Centred(self, columns.into_iter().collect())
    }

    /// The centred X turned on its side, each of its columns times a factor.
    pub fn transposed<'b>(&'b self, factors: &'b [f64]) -> Transposed<'b> {
        Transposed(self, factors)
    }

    /// The intercept that goes with θ: the fit passes through the centre.
    pub fn intercept_for(&self, theta: &[f64]) -> f64 {
        self.centres[self.width()] - crate::algebra::kernel::dot(theta, &self.centres)
    }
}

pub struct Centred<'a>(&'a Design<'a>, Vec<usize>);

impl Rows for Centred<'_> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn width(&self) -> usize {
        self.1.len()
    }

    fn fill(&self, rows: Range<usize>, block: &mut Block) {
        for (place, &j) in self.1.iter().enumerate() {
            self.0.write(j, rows.clone(), block.column_mut(place));
        }
    }
}

pub struct Transposed<'a>(&'a Design<'a>, &'a [f64]);

impl Rows for Transposed<'_> {
    fn count(&self) -> usize {
        self.0.width()
    }

    fn width(&self) -> usize {
        self.0.count()
    }

    fn fill(&self, rows: Range<usize>, block: &mut Block) {
        let (design, count) = (self.0, self.0.count());
        let source = &design.x.as_slice()[rows.start * count..rows.end * count];
        let scales = || design.centres[rows.clone()].iter().zip(&self.1[rows.clone()]);
        for i in 0..count {
            let entries = source.chunks_exact(count).zip(scales());
            for (target, (column, (centre, factor))) in block.column_mut(i).iter_mut().zip(entries) {
                *target = (column[i] - centre) * factor;
            }
        }
    }
}
