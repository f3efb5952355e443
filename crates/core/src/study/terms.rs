//! The terms of a polynomial over a study's rows, made a block at a time.

use super::moments::Moments;
use crate::algebra::kernel::{add_multiple, dot};
use crate::algebra::rows::{Block, Rows, cached_height, gram};
use crate::algebra::{column, in_parts};
use crate::design::Design;
use crate::{Error, Matrix, Monomials, Result, Split};
use std::ops::Range;

/// A column for each term and then the labels. The training rows come first, then the validation
/// rows, then the test rows.
pub struct Terms {
    monomials: Monomials,
    moments: Option<Moments>,
    variables: Matrix,
    /// Less their mean, which the constant term would only have to cancel.
    pub labels: Vec<f64>,
}

/// Sums over the residuals r of one model.
#[derive(Clone)]
pub struct Residuals {
    /// ‖r‖².
    pub squares: f64,
    /// The product of r with each of the model's terms.
    pub products: Vec<f64>,
}

impl Terms {
    pub fn new(design: &Design, order: usize, split: &Split) -> Result<Self> {
        let monomials = Monomials::new(design.width(), order)?;
        let (needed, got) = (monomials.steps.len() + 1, split.train.len());
        let rows = [&split.train[..], &split.validation, &split.test].concat();
        if got < needed {
            return Err(Error::TooFewRows { needed, got });
        } else if design.width() == 0 {
            return Err(Error::Empty("X"));
        } else if split.validation.is_empty() || split.test.is_empty() {
            return Err(Error::Empty("a part of the split"));
        } else if rows.iter().any(|&row| row >= design.count()) {
            return Err(Error::Setting("every row of the split", "a row of X"));
        }
        let mean = design.centres[design.width()];
        Ok(Self {
            moments: Moments::new(design.width(), order),
            monomials,
            variables: design.x.select_rows(&rows),
            labels: rows.iter().map(|&row| design.y[row] - mean).collect(),
        })
    }

    pub fn gram(&self, rows: Range<usize>) -> Matrix {
        match &self.moments {
            Some(moments) => moments.gram(self, rows),
            None => gram(self, rows),
        }
    }

    /// The sums for each θ over these rows; the products are left at zero unless asked for.
    pub fn residuals(&self, rows: Range<usize>, thetas: &[Vec<f64>], products: bool) -> Vec<Residuals> {
        let labels = self.width() - 1;
        let parts = in_parts(rows, 4 * self.width(), &|part| {
            let nothing = |theta: &Vec<f64>| Residuals { squares: 0.0, products: vec![0.0; theta.len()] };
            let mut sums: Vec<Residuals> = thetas.iter().map(nothing).collect();
            Block::each(self, part, cached_height(self.width()), &mut |_, block| {
                for (theta, sums) in thetas.iter().zip(&mut sums) {
                    let mut residuals = block.column(labels).to_vec();
                    for (j, parameter) in theta.iter().enumerate() {
                        add_multiple(&mut residuals, -parameter, block.column(j));
                    }
                    sums.squares += dot(&residuals, &residuals);
                    for (j, sum) in sums.products.iter_mut().enumerate().filter(|_| products) {
                        *sum += dot(&residuals, block.column(j));
                    }
                }
            });
            sums
        });
        let add = |mut all: Vec<Residuals>, part: Vec<Residuals>| {
            for (all, part) in all.iter_mut().zip(part) {
                all.squares += part.squares;
                add_multiple(&mut all.products, 1.0, &part.products);
            }
            all
        };
        parts.into_iter().reduce(add).unwrap_or_default()
    }
}

impl Rows for Terms {
    fn count(&self) -> usize {
        self.labels.len()
    }

    fn width(&self) -> usize {
        self.monomials.steps.len() + 2
    }

    fn fill(&self, rows: Range<usize>, block: &mut Block) {
        block.column_mut(0).fill(1.0);
        for (term, &(earlier, variable)) in (1..).zip(&self.monomials.steps) {
            block.multiply(term, earlier, &column(&self.variables, variable)[rows.clone()]);
        }
        (block.column_mut(self.width() - 1)).copy_from_slice(&self.labels[rows]);
    }
}
