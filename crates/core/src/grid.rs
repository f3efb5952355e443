//! Cross-validation of ridge over many values of λ, from one decomposition.
//!
//! In the basis U of X's left singular vectors, ridge is diagonal. Taking a fold away subtracts
//! that fold's small Gram matrix, and taking one row away is a division.

use crate::algebra::kernel::{combine, dot, norm};
use crate::algebra::rows::{BLOCK_ROWS, gram};
use crate::algebra::triangle::Triangle;
use crate::algebra::{column, column_mut, in_parts, jacobi, runs};
use crate::design::Design;
use crate::error::{all_finite, in_range, not_negative, same};
use crate::solve::WIDE;
use crate::{Error, Folds, Matrix, Result, Ridge, Vector, folds, metrics};
use std::ops::Range;

/// When the other rows hold less than this share of what is known along some direction, the
/// subtraction has lost too many digits, and the fold is fitted afresh.
const LEAST_SHARE: f64 = 1e-5;

/// Cross-validates [`Ridge`] for each of several λ, without going back to the rows for each.
///
/// The results are those of [`Folds::predict`]: in each fit, N is the number of rows in that fit.
///
/// ```
/// use grader_core::{Folds, RidgeGrid};
/// use nalgebra::{dmatrix, dvector};
///
/// let (x, y) = (dmatrix![1.0; 2.0; 3.0; 4.0], dvector![12.0, 14.0, 16.0, 18.0]);
/// let errors = RidgeGrid::new(&[0.0, 1.0]).with_intercept().errors(&x, &y, Folds::new(4, 2)?)?;
/// assert!(errors[0] < 1e-20 && errors[1] > 10.0);
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RidgeGrid {
    lambdas: Vec<f64>,
    intercept: bool,
}

impl RidgeGrid {
    /// The candidates, in any order.
    pub fn new(lambdas: &[f64]) -> Self {
        Self { lambdas: lambdas.to_vec(), intercept: false }
    }

    /// Also fits an intercept, which is not penalised.
    pub fn with_intercept(mut self) -> Self {
        self.intercept = true;
        self
    }

    /// The candidate with the least error. The first wins a tie.
    pub fn select(&self, x: &Matrix, y: &Vector, folds: Folds) -> Result<f64> {
        Ok(self.lambdas[metrics::least(&self.errors(x, y, folds)?)])
    }

    /// For each λ, the mean over the folds of the fold's mean squared error.
    pub fn errors(&self, x: &Matrix, y: &Vector, folds: Folds) -> Result<Vec<f64>> {
        let mut predictions = self.predict(x, y, folds)?;
        let shares = |fold: Range<usize>| std::iter::repeat_n(1.0 / (fold.len() * folds.k) as f64, fold.len());
        let shares: Vec<f64> = folds.iter().flat_map(shares).collect();
        let error = |l: usize| {
            let squares = column_mut(&mut predictions, l);
            combine(squares, y.as_slice(), |p, y| (y - p) * (y - p));
            dot(squares, &shares)
        };
        Ok((0..self.lambdas.len()).map(error).collect())
    }

    /// Each row's prediction from the rows outside its fold, with a column for each λ.
    pub fn predict(&self, x: &Matrix, y: &Vector, folds: Folds) -> Result<Matrix> {
        if self.lambdas.is_empty() {
            return Err(Error::Empty("the list of candidates"));
        }
        self.lambdas.iter().try_for_each(|&l| not_negative("λ", l))?;
        let design = Design::new(x, y.as_slice(), self.intercept)?;
        same("the number of rows", x.nrows(), folds.rows)?;
        let basis = Basis::of(&design)?;
        let mut predictions = if folds.k == folds.rows {
            basis.without_each_row(&self.lambdas)
        } else {
            basis.without_each_fold(&self.lambdas, folds)
        };
        predictions.as_mut_slice().iter_mut().for_each(|prediction| *prediction += design.centres[design.width()]);

        for (l, &lambda) in self.lambdas.iter().enumerate() {
            let mut ridge = Ridge::new(lambda);
            ridge.intercept = self.intercept;
            let predictions = column_mut(&mut predictions, l);
            if all_finite(predictions) {
                continue;
            }
            for fold in folds.iter() {
                if predictions[fold.start].is_nan() {
                    let afresh = folds::held_out(x, y, fold.clone(), &|x, y| ridge.fit(x, y))?;
                    predictions[fold].copy_from_slice(afresh.as_slice());
                }
            }
        }
        in_range(predictions.as_slice())?;
        Ok(predictions)
    }
}

/// Orthonormal columns that span the design. Its methods predict the centred labels, and give NaN
/// for a fold that must be fitted afresh.
struct Basis {
    u: Matrix,
    /// What a unit of each column costs in ‖θ‖²: 1/σ², and nothing for the intercept.
    costs: Vec<f64>,
    labels: Vec<f64>,
}

impl Basis {
    fn of(design: &Design) -> Result<Self> {
        let (count, width) = (design.count(), design.width());
        let (u, mut costs) = if width > count.max(WIDE) {
            // Ridge doesn't mind a rotation of the rows, and one fits them into `count` columns.
            let ones = vec![1.0; width];
            let rotated = Triangle::accurate(&design.transposed(&ones), &vec![0.0; count]).0;
            let lengths = vec![norm(design.x.as_slice()) / count as f64; count];
            let (values, u) = jacobi::singular(&rotated, &lengths)?;
            (u, values.iter().map(|s| s.powi(-2)).collect())
        } else {
            Self::of_tall(design)?
        };
        let mut entries: Vec<f64> = u.data.into();
        if design.intercept {
            entries.resize(entries.len() + count, (count as f64).sqrt().recip());
            costs.push(0.0);
        }
        Ok(Self { u: Matrix::from_vec(count, costs.len(), entries), costs, labels: design.centred_column(width) })
    }

    fn of_tall(design: &Design) -> Result<(Matrix, Vec<f64>)> {
        let (count, width) = (design.count(), design.width());
        let triangle = Triangle::accurate(&design.centred(0..width), &vec![0.0; width]);
        let lengths: Vec<f64> = (0..width).map(|j| norm(design.column(j))).collect();
        let (values, mut vectors) = jacobi::singular(&triangle.0, &lengths)?;
        for (k, value) in values.iter().enumerate() {
            column_mut(&mut vectors, k).iter_mut().for_each(|v| *v /= value);
        }
        let u = by_blocks(count, values.len(), width, &|rows| {
            let mut block = Matrix::zeros(rows.len(), width);
            (0..width).for_each(|j| design.write(j, rows.clone(), column_mut(&mut block, j)));
            block * &vectors
        });
        Ok((u, values.iter().map(|s| s.powi(-2)).collect()))
    }

    /// Uᵀy over these rows.
    fn coordinates(&self, rows: Range<usize>) -> Vec<f64> {
        let along = |k| dot(&column(&self.u, k)[rows.clone()], &self.labels[rows.clone()]);
        (0..self.costs.len()).map(along).collect()
    }

    /// A row's residual without it is its residual with it, over one minus its leverage.
    fn without_each_row(&self, lambdas: &[f64]) -> Matrix {
        let (count, size) = self.u.shape();
        let coordinates = self.coordinates(0..count);
        // The share of each coordinate that the penalty takes away.
        let taken = Matrix::from_fn(size, lambdas.len(), |k, l| {
            1.0 / (1.0 + 1.0 / ((count - 1) as f64 * lambdas[l] * self.costs[k]))
        });
        // If U is square nothing lies outside it, and there is no subtraction to lose digits in.
        let outside = f64::from(size < count);
        let floor = |l| LEAST_SHARE * column(&taken, l).iter().fold(outside, |a, &b| b.max(a));
        let floors: Vec<f64> = (0..lambdas.len()).map(floor).collect();
        let changes = taken.add_scalar(-outside);
        let moves = Matrix::from_fn(size, lambdas.len(), |k, l| changes[(k, l)] * coordinates[k]);
        by_blocks(count, lambdas.len(), 2 * size, &|rows| {
            let labels = &self.labels[rows.clone()];
            let (u, mut squares) = (self.u.rows_range(rows.clone()), Matrix::zeros(rows.len(), size));
            (0..size)
                .for_each(|k| combine(column_mut(&mut squares, k), &column(&self.u, k)[rows.clone()], |_, u| u * u));
            let (mut block, shares) = (u * &moves, squares * &changes);
            for (l, &floor) in floors.iter().enumerate() {
                let entries = column_mut(&mut block, l);
                combine(entries, labels, move |moved, label| moved + outside * label);
                combine(entries, column(&shares, l), move |residual, change| {
                    if outside + change > floor { residual / (outside + change) } else { f64::NAN }
                });
                combine(entries, labels, |residual, label| label - residual);
            }
            block
        })
    }

    fn without_each_fold(&self, lambdas: &[f64], folds: Folds) -> Matrix {
        let (count, size) = self.u.shape();
        let all = self.coordinates(0..count);
        let predict = |fold: Range<usize>| {
            let removed = -gram(&self.u, fold.clone());
            let mut remaining = self.coordinates(fold.clone());
            combine(&mut remaining, &all, |own, all| all - own);
            let mut solutions = Matrix::repeat(size, lambdas.len(), f64::NAN);
            for (l, lambda) in lambdas.iter().enumerate() {
                let penalty = (count - fold.len()) as f64 * lambda;
                let mut system = removed.clone();
                (0..size).for_each(|k| system[(k, k)] += 1.0 + penalty * self.costs[k]);
                let sound = |r: &Triangle| {
                    (0..size).all(|k| r.0[(k, k)].powi(2) > LEAST_SHARE) && r.inflation(size) < 1.0 / LEAST_SHARE
                };
                if let Some(triangle) = Triangle::cholesky(system).filter(sound) {
                    let solution = column_mut(&mut solutions, l);
                    solution.copy_from_slice(&remaining);
                    triangle.solve(solution);
                }
            }
            self.u.rows_range(fold).into_owned() * solutions
        };
        let parts = in_parts(0..folds.k, lambdas.len() * size.pow(3), &|part| {
            folds.iter().skip(part.start).take(part.len()).map(predict).collect()
        });
        stacked(count, lambdas.len(), parts)
    }
}

/// A matrix made a block of rows at a time, where an entry takes `cost` multiplications.
fn by_blocks(count: usize, width: usize, cost: usize, block: &(dyn Fn(Range<usize>) -> Matrix + Sync)) -> Matrix {
    let parts = in_parts(0..count, width * cost, &|part| runs(part, BLOCK_ROWS).map(block).collect());
    stacked(count, width, parts)
}

fn stacked(count: usize, width: usize, parts: Vec<Vec<Matrix>>) -> Matrix {
    // With room for the intercept's column.
    let mut entries = Vec::with_capacity(count * (width + 1));
    for j in 0..width {
        (parts.iter().flatten()).for_each(|block| entries.extend_from_slice(column(block, j)));
    }
    Matrix::from_vec(count, width, entries)
}
