//! Chooses the order of a polynomial in several variables on validation rows, and tests it.
//!
//! The matrix of terms is never held in memory. Lower orders are leading blocks of the highest, so
//! one factorisation serves them all.
//!
//! ```
//! use grader_core::{Split, simulate, study::Study};
//!
//! let rides = simulate::rides(2000, 1);
//! let (places, minutes) = (rides.columns(0, 4).into_owned(), rides.column(4).into_owned());
//! let study = Study { max_order: 6, lambda: 0.01 };
//! let findings = study.run(&places, &minutes, &Split::in_order(2000, 20, 25)?)?;
//! assert!((2..6).contains(&findings.chosen_order));
//! assert!(findings.orders[6].train < findings.orders[2].train);
//! # Ok::<(), grader_core::Error>(())
//! ```

mod moments;
mod terms;

use crate::algebra::kernel::{add_multiple, dot, norm};
use crate::algebra::triangle::Triangle;
use crate::algebra::{column, householder};
use crate::design::Design;
use crate::error::{in_range, not_negative};
use crate::solve::{REFINABLE, solve};
use crate::{Error, Matrix, Monomials, Result, Split, Vector, metrics};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use terms::Terms;

/// Errors that differ by less than this share of the labels' spread differ by rounding: a tie.
const TIE: f64 = 1e-9;

/// The settings of a study.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Study {
    /// Orders from 0 to this are tried.
    pub max_order: usize,
    /// The λ of the ridge fit.
    pub lambda: f64,
}

/// How one model did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The RMSE on the rows it was fitted to.
    pub train: f64,
    /// The RMSE on the rows held out.
    pub held: f64,
    /// The number of parameters.
    pub terms: usize,
    /// How many of them the rows pinned down. If not all, the shortest solution was scored.
    pub rank: usize,
}

/// What a study found.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// Least squares of each order on the training rows, held to the validation rows.
    pub orders: Vec<Score>,
    /// The order with the least validation error. The lowest wins a tie.
    pub chosen_order: usize,
    /// That order on the training and validation rows together, held to the test rows.
    pub refit: Score,
    /// Likewise the highest order, with ridge on its standardised terms and the constant free.
    pub ridge: Score,
}

impl Study {
    /// Runs the study on the [`Monomials`] of X's columns, which should lie round zero: see
    /// [`Standardizer`](crate::Standardizer). There must be a training row for every term.
    pub fn run(&self, x: &Matrix, y: &Vector, split: &Split) -> Result<Findings> {
        not_negative("λ", self.lambda)?;
        let design = Design::new(x, y.as_slice(), true)?;
        let terms = Terms::new(&design, self.max_order, split)?;
        let trained = split.train.len();
        let (known, all) = (trained + split.validation.len(), terms.labels.len());

        let train = Fitter::new(&terms, trained, terms.gram(0..trained));
        let sizes = (0..=self.max_order).filter_map(|order| Monomials::count(x.ncols(), order));
        let orders = train.score(train.nested(&sizes.collect::<Vec<_>>())?, trained..known)?;
        let errors: Vec<f64> = orders.iter().map(|score| score.held).collect();
        let spread = norm(&terms.labels) / (all as f64).sqrt();
        let best = errors[metrics::least(&errors)] + TIE * spread;
        let chosen_order = errors.iter().take_while(|&&error| error > best).count();

        let both = Fitter::new(&terms, known, train.gram + terms.gram(trained..known));
        let mut models = both.nested(&[orders[chosen_order].terms])?;
        models.push(both.model(both.penalties(self.lambda))?);
        let last = both.score(models, known..all)?;
        Ok(Findings { orders, chosen_order, refit: last[0], ridge: last[1] })
    }
}

/// Parameters for the leading terms.
struct Model {
    theta: Vec<f64>,
    penalties: Vec<f64>,
    rank: usize,
    /// The Cholesky factor that gave θ, if one did: θ then needs a correction through it.
    rough: Option<Rc<Triangle>>,
}

/// Fits models to the first `count` rows.
struct Fitter<'a> {
    terms: &'a Terms,
    count: usize,
    /// Of the terms and then the labels.
    gram: Matrix,
    /// The triangle of the same, by reflections: slower, so made only if some model needs it.
    reflected: OnceCell<Matrix>,
}

impl<'a> Fitter<'a> {
    fn new(terms: &'a Terms, count: usize, gram: Matrix) -> Self {
        Self { terms, count, gram, reflected: OnceCell::new() }
    }

    /// Standardising a term is the same as multiplying its penalty by its variance.
    fn penalties(&self, lambda: f64) -> Vec<f64> {
        let scatter = |j| self.gram[(j, j)] - self.gram[(0, j)].powi(2) / self.count as f64;
        let penalty = |j| {
            if j == 0 { 0.0 } else { lambda * scatter(j).max(0.0) }
        };
        (0..self.gram.ncols() - 1).map(penalty).collect()
    }

    /// Least squares on each of these numbers of leading terms, which ascend.
    fn nested(&self, sizes: &[usize]) -> Result<Vec<Model>> {
        let mut models: Vec<Model> = Vec::new();
        for &size in sizes.iter().rev() {
            let shared = models.last().and_then(|larger| larger.rough.clone());
            models.push(match shared {
                Some(triangle) => self.through(triangle, vec![0.0; size]),
                None => self.model(vec![0.0; size])?,
            });
        }
        models.reverse();
        Ok(models)
    }

    fn through(&self, triangle: Rc<Triangle>, penalties: Vec<f64>) -> Model {
        let mut theta = column(&self.gram, self.gram.ncols() - 1)[..penalties.len()].to_vec();
        triangle.solve(&mut theta);
        Model { rank: theta.len(), theta, penalties, rough: Some(triangle) }
    }

    /// The fit of as many terms as there are penalties.
    fn model(&self, penalties: Vec<f64>) -> Result<Model> {
        let size = penalties.len();
        if let Some((triangle, inflation)) = Triangle::of_gram(&self.gram, &penalties)
            && inflation <= REFINABLE
        {
            return Ok(self.through(triangle.into(), penalties));
        }
        // The leading rows of this triangle pose the same problem as all the rows of the terms.
        let r = (self.reflected).get_or_init(|| householder::triangle(self.terms, 0..self.count, &[]));
        in_range(r.as_slice())?;
        let (x, y) = (r.view((0, 0), (size, size)).into_owned(), column(r, r.ncols() - 1));
        let fit = solve(&Design::new(&x, &y[..size], false)?, &penalties)?;
        Ok(Model { theta: fit.theta.data.into(), penalties, rank: fit.rank, rough: None })
    }

    /// The pass that finds the training errors also corrects each rough θ, once.
    fn score(&self, mut models: Vec<Model>, held: Range<usize>) -> Result<Vec<Score>> {
        let thetas = |models: &[Model]| models.iter().map(|m| m.theta.clone()).collect::<Vec<_>>();
        let mut trained = self.terms.residuals(0..self.count, &thetas(&models), true);
        for (model, residuals) in models.iter_mut().zip(&mut trained) {
            if let Some(triangle) = &model.rough {
                let pulls = model.theta.iter().zip(&model.penalties);
                let slope = residuals.products.iter().zip(pulls);
                let mut step: Vec<f64> = slope.map(|(product, (t, p))| product - t * p).collect();
                let moved = triangle.solve(&mut step);
                // ‖r − Xδ‖² = ‖r‖² − 2δᵀXᵀr + ‖Xδ‖², and ‖Xδ‖ is `moved` but for the penalty.
                residuals.squares += moved * moved - 2.0 * dot(&step, &residuals.products);
                add_multiple(&mut model.theta, 1.0, &step);
            }
        }
        let tested = self.terms.residuals(held.clone(), &thetas(&models), false);
        let rmse = |squares: f64, count: usize| match squares.is_finite() {
            true => Ok((squares.max(0.0) / count as f64).sqrt()),
            false => Err(Error::Overflow),
        };
        let score = |(i, model): (usize, &Model)| {
            Ok(Score {
                train: rmse(trained[i].squares, self.count)?,
                held: rmse(tested[i].squares, held.len())?,
                terms: model.theta.len(),
                rank: model.rank,
            })
        };
        models.iter().enumerate().map(score).collect()
    }
}
