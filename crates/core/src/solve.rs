//! The one solver behind least squares and ridge.
//!
//! It factors XᵀX + D by Cholesky, or by reflections where that would lose too much, and then
//! corrects θ against gradients taken in twice the precision. The factor need only be good enough
//! for those corrections to converge: the accuracy comes from the gradients.

use crate::algebra::householder::{self, Pivoted};
use crate::algebra::kernel::{dot, norm};
use crate::algebra::rows::gram;
use crate::algebra::triangle::{MILD, Triangle};
use crate::algebra::{column, extended, in_parts};
use crate::design::Design;
use crate::error::in_range;
use crate::{Fit, Matrix, Result};

/// Up to this inflation, each correction through a Cholesky factor gains several digits.
pub const REFINABLE: f64 = 1e10;
/// A design with no more entries than this is always refined, as that costs next to nothing.
const SMALL: usize = 20_000;
/// A wide design with more columns than this is solved through its rows.
pub const WIDE: usize = 100;
/// Each correction gains at least two digits.
const MOST_CORRECTIONS: usize = 12;
/// A term this far below the largest is beyond even the doubled precision, and is zero.
const NEGLIGIBLE: f64 = 1e-25;

/// Minimises ‖Xθ + b − y‖² + Σ penaltiesⱼ·θⱼ²; among several solutions, ‖θ‖.
pub fn solve(design: &Design, penalties: &[f64]) -> Result<Fit> {
    in_range(penalties)?;
    let (count, width) = (design.count(), design.width());
    let fit = if width > count.max(WIDE) && penalties.iter().all(|&p| p > 0.0) {
        through_rows(design, penalties)
    } else {
        through_columns(design, penalties)?
    };
    in_range(fit.theta.as_slice())?;
    in_range(&[fit.intercept])?;
    Ok(fit)
}

fn through_columns(design: &Design, penalties: &[f64]) -> Result<Fit> {
    let (count, width) = (design.count(), design.width());
    let underdetermined = count < width && penalties.iter().all(|&p| p == 0.0);
    if !underdetermined && let Some(fit) = by_cholesky(design, penalties) {
        return Ok(fit);
    }

    let compressed = if underdetermined {
        Matrix::from_fn(count, width, |i, j| design.x[(i, j)] - design.centres[j])
    } else {
        householder::triangle(&design.centred(0..width), 0..count, penalties)
    };
    let length = |j: usize| norm(design.column(j)).hypot(penalties[j].sqrt());
    let factor = Pivoted::new(compressed, &(0..width).map(length).collect::<Vec<_>>());
    let mut fit = Fit::new(design, vec![0.0; width], factor.basis.len());
    let refiner = Refiner {
        design,
        penalties,
        triangle: &factor.triangle,
        basis: &factor.basis,
        gain: factor.triangle.inflation(factor.basis.len()).sqrt(),
    };
    refiner.refine(&mut fit);
    if !factor.dependent.is_empty() && !factor.basis.is_empty() {
        shorten(&mut fit, &factor)?;
        refiner.refine(&mut fit);
    }
    Ok(fit)
}

fn by_cholesky(design: &Design, penalties: &[f64]) -> Option<Fit> {
    let (count, width) = (design.count(), design.width());
    let gram = gram(&design.centred(0..=width), 0..count);
    // Centring may have left nothing of a column but its rounding.
    let varies = |j: usize| {
        let removed = count as f64 * design.centres[j].powi(2);
        gram[(j, j)] + penalties[j] > f64::EPSILON * removed
    };
    let (triangle, inflation) = Triangle::of_gram(&gram, penalties)
        .filter(|(_, inflation)| *inflation <= REFINABLE && (0..width).all(varies))?;
    let mut theta = column(&gram, width)[..width].to_vec();
    triangle.solve(&mut theta);
    let mut fit = Fit::new(design, theta, width);
    if inflation > MILD / 10.0 || count * width <= SMALL {
        let refiner =
            Refiner { design, penalties, triangle: &triangle, basis: &(0..width).collect::<Vec<_>>(), gain: inflation };
        refiner.refine(&mut fit);
    }
    Some(fit)
}

/// Corrects the parameters in `basis`, and the intercept.
struct Refiner<'a> {
    design: &'a Design<'a>,
    penalties: &'a [f64],
    /// A factor of the centred columns in `basis`.
    triangle: &'a Triangle,
    basis: &'a [usize],
    /// How much the factor magnifies its own rounding.
    gain: f64,
}

impl Refiner<'_> {
    fn refine(&self, fit: &mut Fit) {
        let (design, count) = (self.design, self.design.count() as f64);
        let theta = fit.theta.as_mut_slice();
        let lengths: Vec<f64> = (0..self.basis.len()).map(|k| norm(column(&self.triangle.0, k))).collect();
        let contraction = f64::EPSILON * self.gain * (10 + self.basis.len()) as f64;
        let mut last_size = f64::INFINITY;
        for _ in 0..MOST_CORRECTIONS {
            let slope = extended::downhill(design.x, design.y, theta, fit.intercept, self.penalties);
            let total = if design.intercept { slope[theta.len()] } else { 0.0 };
            let centred = |&j: &usize| slope[j] - design.centres[j] * total;
            let mut step: Vec<f64> = self.basis.iter().map(centred).collect();
            let size = self.triangle.solve(&mut step).hypot(total / count.sqrt());

            let mut shift = total / count;
            for (&j, change) in self.basis.iter().zip(&step) {
                theta[j] += change;
                shift -= design.centres[j] * change;
            }
            fit.intercept += shift;

            // What this correction has left is no longer worth another.
            let moved = step.iter().zip(&lengths).map(|(s, l)| (s * l).abs());
            let left = contraction * moved.fold(size, f64::max);
            let terms = self.basis.iter().zip(&lengths).map(|(&j, l)| theta[j] * l);
            let mut terms = terms.chain(design.intercept.then(|| fit.intercept * count.sqrt()));
            if size > last_size / 2.0 || terms.all(|term| left <= f64::EPSILON * term.abs() / 8.0) {
                break;
            }
            last_size = size;
        }

        let floor = NEGLIGIBLE * norm(design.y);
        for (&j, length) in self.basis.iter().zip(&lengths) {
            if (theta[j] * length).abs() < floor && self.penalties[j] < length * length / 2.0 {
                theta[j] = 0.0;
            }
        }
        if fit.intercept.abs() * count.sqrt() < floor {
            fit.intercept = 0.0;
        }
    }
}

/// Moves a solution that uses only the basis to the shortest one.
///
/// With the dependent columns equal to the basis times K, giving them t leaves θ − Kt to the
/// basis. The least ‖θ − Kt‖² + ‖t‖² is itself a ridge fit.
fn shorten(fit: &mut Fit, factor: &Pivoted) -> Result<()> {
    let (basis, dependent) = (&factor.basis, &factor.dependent);
    let k = Matrix::from_fn(basis.len(), dependent.len(), |i, j| dependent[j].1[i]);
    let used: Vec<f64> = basis.iter().map(|&j| fit.theta[j]).collect();
    let shares = solve(&Design::new(&k, &used, false)?, &vec![1.0; dependent.len()])?.theta;
    for ((j, combination), &share) in dependent.iter().zip(shares.as_slice()) {
        fit.theta[*j] = share;
        for (&i, part) in basis.iter().zip(combination) {
            fit.theta[i] -= share * part;
        }
    }
    Ok(())
}

/// θ = D⁻¹Xᵀ(XD⁻¹Xᵀ + I)⁻¹y, whose cost is linear in the number of columns.
fn through_rows(design: &Design, penalties: &[f64]) -> Fit {
    let (count, width) = (design.count(), design.width());
    let least = penalties.iter().copied().fold(f64::INFINITY, f64::min);
    let factors: Vec<f64> = penalties.iter().map(|p| (least / p).sqrt()).collect();
    let triangle = Triangle::accurate(&design.transposed(&factors), &vec![least; count]);
    let mut weights = design.centred_column(width);
    triangle.solve(&mut weights);
    let total: f64 = weights.iter().sum();
    let parameter = |j: usize| (dot(&weights, design.column(j)) - design.centres[j] * total) * least / penalties[j];
    let parts: Vec<Vec<f64>> = in_parts(0..width, count, &|part| part.map(parameter).collect());
    Fit::new(design, parts.concat(), width)
}
