//! The Gram matrix of a polynomial's terms, from its few distinct entries.
//!
//! The entry for two terms is the sum of their product, a moment of up to twice the order. For
//! order 9 in four variables, 255,970 entries hold only 7,315 moments.

use crate::algebra::in_parts;
use crate::algebra::kernel::{add_multiple, dot};
use crate::algebra::rows::{Block, Rows, cached_height};
use crate::{Matrix, Monomials};
use std::ops::Range;

/// A lone dot product costs about this many entries of a whole Gram matrix.
const SLOWER: usize = 5;

/// Moments are numbered as [`Monomials`] numbers terms, so the terms are the first moments.
pub struct Moments {
    variables: usize,
    terms: usize,
    steps: Vec<(usize, usize)>,
    /// At `moment * variables + variable`, their product, for moments below the top degree.
    times: Vec<usize>,
    /// For each moment two terms that make it, and then each column with the labels.
    pairs: Vec<(usize, usize)>,
}

impl Moments {
    /// None if too few entries repeat for this to pay.
    pub fn new(variables: usize, order: usize) -> Option<Self> {
        let terms = Monomials::count(variables, order)?;
        let count = Monomials::count(variables, 2 * order)?;
        if count > terms * terms / 2 / SLOWER {
            return None;
        }
        let steps = Monomials::first(variables, count).steps;
        let lower = Monomials::count(variables, 2 * order - 1)?;
        let mut times = vec![0; lower * variables];
        for (moment, &(earlier, variable)) in (1..).zip(&steps) {
            times[earlier * variables + variable] = moment;
        }
        // The steps skip a variable that comes before a moment's last: multiply by it first.
        for (moment, &(earlier, last)) in (1..lower).zip(&steps) {
            for variable in 0..last {
                let without_last = times[earlier * variables + variable];
                times[moment * variables + variable] = times[without_last * variables + last];
            }
        }
        let mut pairs: Vec<(usize, usize)> = (0..terms).map(|term| (term, 0)).collect();
        for &(earlier, variable) in &steps[terms - 1..] {
            let (first, second) = pairs[earlier];
            pairs.push((first, times[second * variables + variable]));
        }
        pairs.extend((0..=terms).map(|column| (column, terms)));
        Some(Self { variables, terms, steps, times, pairs })
    }

    /// The Gram matrix of `source`, which holds the terms and then the labels.
    pub fn gram(&self, source: &dyn Rows, rows: Range<usize>) -> Matrix {
        // In this order, each first term is used up while it is in the nearest cache.
        let mut order: Vec<usize> = (0..self.pairs.len()).collect();
        order.sort_by_key(|&place| self.pairs[place].0);
        let parts = in_parts(rows, self.pairs.len(), &|part| {
            let mut sums = vec![0.0; self.pairs.len()];
            Block::each(source, part, cached_height(source.width()), &mut |_, block| {
                for &place in &order {
                    let (first, second) = self.pairs[place];
                    sums[place] += dot(block.column(first), block.column(second));
                }
            });
            sums
        });
        let mut sums = vec![0.0; self.pairs.len()];
        parts.iter().for_each(|part| add_multiple(&mut sums, 1.0, part));

        let (moments, with_labels) = sums.split_at(self.steps.len() + 1);
        let mut entries = Vec::with_capacity((self.terms + 1).pow(2));
        let mut products = vec![0; self.terms];
        for (term, &with_label) in with_labels[..self.terms].iter().enumerate() {
            products[0] = term;
            for (other, &(earlier, variable)) in (1..self.terms).zip(&self.steps) {
                products[other] = self.times[products[earlier] * self.variables + variable];
            }
            entries.extend(products.iter().map(|&moment| moments[moment]));
            entries.push(with_label);
        }
        entries.extend_from_slice(with_labels);
        Matrix::from_vec(self.terms + 1, self.terms + 1, entries)
    }
}
