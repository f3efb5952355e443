//! The LASSO, solved to its optimality conditions.
//!
//! Each round takes a working set of columns and solves the problem on their Gram matrix, until
//! no column outside the set wants in. Coordinate descent finds which parameters are not zero,
//! and Newton steps on those finish what it would need thousands of sweeps for.

use crate::algebra::kernel::{add_multiple, combine, sum_of, vectorised};
use crate::algebra::rows::gram;
use crate::algebra::triangle::Triangle;
use crate::algebra::{column, in_parts};
use crate::design::Design;
use crate::error::{in_range, not_negative};
use crate::{Error, Fit, Matrix, Result, Ridge, Vector};

/// The optimality conditions hold to this share of the terms that cancel in them.
const TOLERANCE: f64 = 1e-14;
/// Added to the diagonal in a Newton step, in proportion. Along dependent columns the step is then
/// long but finite, and ends where a parameter reaches zero.
const DAMPING: f64 = 1e-13;
/// The smallest working set.
const FIRST_SET: usize = 32;
const MOST_ROUNDS: usize = 200;
const MOST_SWEEPS: usize = 20_000;

/// Minimises (1/N)‖Xθ + b − y‖² + λ‖θ‖₁, for λ ≥ 0, with b = 0 by default.
///
/// Parameters that are zero at the minimum are exactly zero. X may be wide; if it has dependent
/// columns there can be many minima, and one is returned. scikit-learn's `alpha` is λ/2.
///
/// ```
/// use grader_core::Lasso;
/// use nalgebra::{dmatrix, dvector};
///
/// let x = dmatrix![1.0, 1.0; -1.0, 1.0; 1.0, -1.0; -1.0, -1.0];
/// let fit = Lasso::new(1.0).with_intercept().fit(&x, &dvector![8.25, 2.25, 7.75, 1.75])?;
/// assert_eq!((fit.theta, fit.intercept), (dvector![2.5, 0.0], 5.0));
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lasso {
    lambda: f64,
    intercept: bool,
}

impl Lasso {
    /// Penalises every parameter alike.
    pub fn new(lambda: f64) -> Self {
        Self { lambda, intercept: false }
    }

    /// Also fits b, which is not penalised.
    pub fn with_intercept(mut self) -> Self {
        self.intercept = true;
        self
    }

    /// The minimum, or [`Error::NotConverged`].
    pub fn fit(&self, x: &Matrix, y: &Vector) -> Result<Fit> {
        not_negative("λ", self.lambda)?;
        if self.lambda == 0.0 {
            let mut ridge = Ridge::new(0.0);
            ridge.intercept = self.intercept;
            return ridge.fit(x, y);
        }
        let design = Design::new(x, y.as_slice(), self.intercept)?;
        let theta = minimum(&design, self.lambda * y.len() as f64 / 2.0)?;
        in_range(&theta)?;
        let rank = theta.iter().filter(|&&t| t != 0.0).count();
        Ok(Fit::new(&design, theta, rank))
    }
}

/// Minimises ½‖Xθ − y‖² + `threshold`·‖θ‖₁ on the centred design.
fn minimum(design: &Design, threshold: f64) -> Result<Vec<f64>> {
    let width = design.width();
    let mut theta = vec![0.0; width];
    let mut set: Vec<usize> = Vec::new();
    for _ in 0..MOST_ROUNDS {
        if width <= FIRST_SET {
            set = (0..width).collect();
        } else if !widen(&mut set, design, &theta, threshold) {
            return Ok(theta);
        }
        let columns = design.centred(set.iter().copied().chain([width]));
        let start = set.iter().map(|&j| theta[j]).collect();
        let solved = Subproblem::new(gram(&columns, 0..design.count()), start, threshold).solve()?;
        set.iter().zip(solved).for_each(|(&j, t)| theta[j] = t);
        if set.len() == width {
            return Ok(theta);
        }
    }
    Err(Error::NotConverged("the LASSO"))
}

/// Makes `set` the columns in use and those that pull hardest, unless none outside it pulls enough
/// to leave zero.
fn widen(set: &mut Vec<usize>, design: &Design, theta: &[f64], threshold: f64) -> bool {
    let (count, width) = (design.count(), design.width());
    let used: Vec<usize> = (0..width).filter(|&j| theta[j] != 0.0).collect();
    let mut residuals = design.centred_column(width);
    for &j in &used {
        let (centre, factor) = (design.centres[j], theta[j]);
        combine(&mut residuals, design.column(j), move |r, x| r - factor * (x - centre));
    }
    let pull = |j: usize| {
        let (entries, centre, residuals) = (design.column(j), design.centres[j], &residuals[..]);
        vectorised(
            #[inline(always)]
            move || sum_of(entries, residuals, |x, r| (x - centre) * r).abs(),
        )
    };
    let parts: Vec<Vec<f64>> = in_parts(0..width, 2 * count, &|part| part.map(pull).collect());
    let mut pulls = parts.concat();
    // A twin of a column in use pulls exactly as hard as it does, whatever rounding made of that.
    let enough = set.iter().map(|&j| pulls[j]).fold(threshold, f64::max) * (1.0 + 10.0 * TOLERANCE);
    let wanting = pulls.iter().filter(|&&pull| pull > enough).count();
    if wanting == 0 {
        return false;
    }
    // Once most columns are wanted, growing the set by steps would only repeat work.
    let is_dense = !set.is_empty() && width <= count && 2 * (used.len() + wanting) > width;
    // A pass over very many columns costs more than a somewhat larger set.
    let least = (width / FIRST_SET).clamp(FIRST_SET, 4 * FIRST_SET);
    let size = if is_dense { width } else { least.max(set.len() + wanting.min(FIRST_SET)).max(2 * used.len()) };
    used.iter().for_each(|&j| pulls[j] = f64::INFINITY);
    *set = (0..width).collect();
    set.sort_by(|&a, &b| pulls[b].total_cmp(&pulls[a]));
    set.truncate(size);
    set.sort_unstable();
    true
}

/// The problem on a working set.
struct Subproblem {
    /// Of the set's columns and then the labels.
    gram: Matrix,
    lengths: Vec<f64>,
    threshold: f64,
    theta: Vec<f64>,
    /// Xᵀ(y − Xθ).
    pulls: Vec<f64>,
}

impl Subproblem {
    fn new(gram: Matrix, theta: Vec<f64>, threshold: f64) -> Self {
        Self {
            lengths: (0..gram.ncols()).map(|j| gram[(j, j)].sqrt()).collect(),
            pulls: vec![0.0; theta.len()],
            gram,
            threshold,
            theta,
        }
    }

    fn solve(mut self) -> Result<Vec<f64>> {
        self.refresh();
        // Newton steps get about as much time as the sweeps have had, so neither can waste much.
        let mut credit = 0;
        for _ in 0..MOST_SWEEPS {
            let settled = self.sweep();
            let used = self.support().len();
            credit += (used + 1) * self.theta.len();
            let mut stepping = settled || credit > 10 * used.pow(3);
            if stepping && credit >= used.pow(3) / 16 {
                while stepping {
                    stepping = self.newton_step();
                }
                credit = 0;
                self.refresh();
            }
            if self.is_optimal() {
                self.refresh();
                if self.is_optimal() {
                    return Ok(self.theta);
                }
            }
        }
        Err(Error::NotConverged("the LASSO"))
    }

    fn support(&self) -> Vec<usize> {
        (0..self.theta.len()).filter(|&j| self.theta[j] != 0.0).collect()
    }

    /// Recomputes the pulls, in which rounding builds up.
    fn refresh(&mut self) {
        let size = self.theta.len();
        self.pulls.copy_from_slice(&column(&self.gram, size)[..size]);
        for j in self.support() {
            add_multiple(&mut self.pulls, -self.theta[j], column(&self.gram, j));
        }
    }

    fn set(&mut self, j: usize, value: f64) {
        if value != self.theta[j] {
            add_multiple(&mut self.pulls, self.theta[j] - value, column(&self.gram, j));
            self.theta[j] = value;
        }
    }

    /// Minimises over each parameter in turn, and says whether all kept their signs.
    fn sweep(&mut self) -> bool {
        let mut settled = true;
        for j in 0..self.theta.len() {
            let (square, old) = (self.gram[(j, j)], self.theta[j]);
            let alone = self.pulls[j] + square * old;
            let excess = alone.abs() - self.threshold;
            let moves = excess > TOLERANCE * self.threshold && square > 0.0;
            let new = if moves { excess.copysign(alone) / square } else { 0.0 };
            settled &= old.partial_cmp(&0.0) == new.partial_cmp(&0.0);
            self.set(j, new);
        }
        settled
    }

    /// Heads for the minimum that keeps the present signs, and says whether a parameter reached
    /// zero on the way.
    fn newton_step(&mut self) -> bool {
        let support = self.support();
        let block = Matrix::from_fn(support.len(), support.len(), |a, b| {
            self.gram[(support[a], support[b])] * if a == b { 1.0 + DAMPING } else { 1.0 }
        });
        let Some(triangle) = Triangle::cholesky(block) else {
            return false;
        };
        let slope = |&j: &usize| self.pulls[j] - self.threshold.copysign(self.theta[j]);
        let mut step: Vec<f64> = support.iter().map(slope).collect();
        triangle.solve(&mut step);
        let to_zero = |(&j, step): (&usize, &f64)| (j, -self.theta[j] / step);
        let blocked = (support.iter().zip(&step).map(to_zero))
            .filter(|&(_, share)| share > 0.0 && share <= 1.0)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        for (&j, step) in support.iter().zip(step) {
            let value = match blocked {
                Some((stopped, _)) if stopped == j => 0.0,
                Some((_, share)) => self.theta[j] + share * step,
                None => self.theta[j] + step,
            };
            self.set(j, value);
        }
        blocked.is_some()
    }

    fn is_optimal(&self) -> bool {
        let terms = sum_of(&self.theta, &self.lengths, |t, length| t.abs() * length);
        let slack = TOLERANCE * (terms + self.lengths[self.theta.len()]);
        (0..self.theta.len()).all(|j| {
            let miss = match self.theta[j] {
                0.0 => self.pulls[j].abs() - self.threshold,
                theta => (self.pulls[j] - self.threshold.copysign(theta)).abs(),
            };
            miss <= slack * self.lengths[j] + 2.0 * TOLERANCE * self.threshold
        })
    }
}
