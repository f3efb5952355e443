//! Polynomial features, and standardisation.

use crate::algebra::column;
use crate::algebra::kernel::{mean_and_size, sum_of};
use crate::error::{in_range, numbers, same};
use crate::{Error, Matrix, Result};

/// The design matrix of a polynomial in one variable: columns 1, x, …, x^order.
pub fn powers(x: &[f64], order: usize) -> Result<Matrix> {
    Monomials::new(1, order)?.of(&Matrix::from_column_slice(x.len(), 1, x))
}

/// Every product of some variables up to a total degree, once.
///
/// They come by degree, so a lower order is a leading part of a higher one. For two variables the
/// sequence is 1, a, b, a², ab, b², a³, …, as in scikit-learn's `PolynomialFeatures`.
///
/// ```
/// use nalgebra::dmatrix;
///
/// let features = grader_core::Monomials::new(2, 2)?.of(&dmatrix![2.0, 3.0])?;
/// assert_eq!(features, dmatrix![1.0, 2.0, 3.0, 4.0, 6.0, 9.0]);
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monomials {
    variables: usize,
    /// Each term after the constant, as an earlier term and the variable that multiplies it.
    pub(crate) steps: Vec<(usize, usize)>,
}

impl Monomials {
    /// The most terms. A fit holds matrices of this size squared, 200 MB each.
    pub const LIMIT: usize = 5000;

    /// The number of terms, with the constant; none if there are too many to count.
    pub fn count(variables: usize, order: usize) -> Option<usize> {
        let larger = variables.max(order);
        (1..=variables.min(order)).try_fold(1usize, |count, i| Some(count.checked_mul(larger.checked_add(i)?)? / i))
    }

    /// The terms in so many variables, up to degree `order`.
    pub fn new(variables: usize, order: usize) -> Result<Self> {
        let count = Self::count(variables, order).filter(|&count| count <= Self::LIMIT);
        let count = count.ok_or(Error::TooManyTerms { variables, order })?;
        Ok(Self::first(variables, count))
    }

    /// As many degrees as make `count` terms.
    pub(crate) fn first(variables: usize, count: usize) -> Self {
        let mut steps: Vec<(usize, usize)> = Vec::new();
        let mut term = 0;
        while steps.len() + 1 < count {
            // Multiplying only by the same or a later variable makes each product once.
            let first = if term == 0 { 0 } else { steps[term - 1].1 };
            steps.extend((first..variables).map(|variable| (term, variable)));
            term += 1;
        }
        Self { variables, steps }
    }

    /// A row of terms for each row of variables.
    pub fn of(&self, x: &Matrix) -> Result<Matrix> {
        numbers("X", x.as_slice())?;
        same("the number of columns", x.ncols(), self.variables)?;
        let count = x.nrows();
        let mut entries = vec![1.0; count * (self.steps.len() + 1)];
        for (done, &(term, variable)) in self.steps.iter().enumerate() {
            let (earlier, next) = entries.split_at_mut((done + 1) * count);
            let factors = earlier[term * count..].iter().zip(column(x, variable));
            (next.iter_mut().zip(factors)).for_each(|(entry, (a, b))| *entry = a * b);
        }
        in_range(&entries)?;
        Ok(Matrix::from_vec(count, self.steps.len() + 1, entries))
    }
}

/// Turns columns into z-scores, by the means and standard deviations of the training rows.
///
/// Deviations are divided by the count. A column that is constant in training is left as it is, so
/// a column of ones survives.
///
/// ```
/// use nalgebra::dmatrix;
///
/// let standardizer = grader_core::Standardizer::fit(&dmatrix![1.0, 2.0; 1.0, 6.0])?;
/// assert_eq!(standardizer.apply(&dmatrix![1.0, 8.0])?, dmatrix![1.0, 2.0]);
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Standardizer {
    /// What is subtracted from each column, and what it is then divided by.
    scales: Vec<(f64, f64)>,
}

impl Standardizer {
    /// Measures the training rows.
    pub fn fit(train: &Matrix) -> Result<Self> {
        numbers("the training matrix", train.as_slice())?;
        let scale = |j: usize| {
            let values = column(train, j);
            if values.iter().all(|&x| x == values[0]) {
                return Ok((0.0, 1.0));
            }
            let (mean, _) = mean_and_size(values);
            let squares = sum_of(values, values, |x, _| (x - mean) * (x - mean));
            let variance = squares / values.len() as f64;
            let scale = variance.is_normal().then_some((mean, variance.sqrt()));
            scale.ok_or(Error::Magnitude("the training matrix"))
        };
        let scales = (0..train.ncols()).map(scale).collect::<Result<_>>()?;
        Ok(Self { scales })
    }

    /// The z-scores of any rows with the same columns.
    pub fn apply(&self, x: &Matrix) -> Result<Matrix> {
        numbers("X", x.as_slice())?;
        same("the number of columns", x.ncols(), self.scales.len())?;
        let mut scores = x.clone();
        let columns = scores.as_mut_slice().chunks_exact_mut(x.nrows());
        for (column, (mean, deviation)) in columns.zip(&self.scales) {
            column.iter_mut().for_each(|x| *x = (*x - mean) / deviation);
        }
        in_range(scores.as_slice())?;
        Ok(scores)
    }
}
