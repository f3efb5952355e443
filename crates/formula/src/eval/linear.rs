//! Linear algebra that pays its budget first.
//!
//! nalgebra's `svd` is wrong on some matrices of low rank, and its `try_inverse` loses digits up to
//! 4×4. So inverses come from a fully pivoted LU, and singular values from Jacobi rotations.

use super::{Budget, Reasoned};
use nalgebra::{DMatrix, DVector};

type Matrix = DMatrix<f64>;

/// Jacobi converges quadratically, in about ten sweeps. The bound is for NaN.
const MOST_SWEEPS: usize = 60;
/// A pivot this far below the first is rounding left over from an exact zero.
const SINGULAR_PIVOT: f64 = 1e-14;

pub fn product(a: &Matrix, b: &Matrix, budget: &mut Budget) -> Reasoned<Matrix> {
    budget.allocate(a.nrows(), b.ncols())?;
    budget.spend(&[a.nrows(), a.ncols(), b.ncols()])?;
    Ok(a * b)
}

fn require_square(a: &Matrix, what: &str, budget: &mut Budget) -> Reasoned<()> {
    if !a.is_square() || a.is_empty() {
        return Err(format!("only a square matrix has {what}, and this is {}×{}", a.nrows(), a.ncols()));
    }
    budget.spend(&[a.len(), a.nrows()])
}

pub fn determinant(a: &Matrix, budget: &mut Budget) -> Reasoned<f64> {
    require_square(a, "a determinant", budget)?;
    Ok(a.clone().full_piv_lu().determinant())
}

pub fn inverse(a: &Matrix, budget: &mut Budget) -> Reasoned<Matrix> {
    require_square(a, "an inverse", budget)?;
    solve(a, &Matrix::identity(a.nrows(), a.nrows()), budget)
}

/// The x of `a x = b`: by least squares if `a` is not square, as with MATLAB's backslash.
pub fn solve(a: &Matrix, b: &Matrix, budget: &mut Budget) -> Reasoned<Matrix> {
    if a.nrows() != b.nrows() {
        return Err(format!("the matrix has {} rows, and the right side has {}", a.nrows(), b.nrows()));
    }
    if !a.is_square() || a.is_empty() {
        return product(&pseudo_inverse(a, budget)?, b, budget);
    }
    budget.spend(&[a.len(), a.nrows() + b.ncols()])?;
    let lu = a.clone().full_piv_lu();
    let pivots = lu.u().diagonal().abs();
    let is_singular = pivots.iter().any(|pivot| *pivot <= SINGULAR_PIVOT * pivots[0]);
    lu.solve(b).filter(|_| !is_singular).ok_or_else(|| "this matrix is singular, so it has no inverse".into())
}

/// `tall × rotation = columns`, where the columns are orthogonal and `tall` was divided by `scale`.
struct Rotated {
    columns: Matrix,
    rotation: Matrix,
    scale: f64,
}

/// One-sided Jacobi: rotates pairs of columns until all are orthogonal.
fn rotate(tall: Matrix, budget: &mut Budget) -> Reasoned<Rotated> {
    let n = tall.ncols();
    let scale = tall.iter().fold(f64::MIN_POSITIVE, |largest, x| largest.max(x.abs()));
    let (mut columns, mut rotation) = (tall / scale, Matrix::identity(n, n));
    for _ in 0..MOST_SWEEPS {
        budget.spend(&[columns.len(), n, 4])?;
        let mut is_orthogonal = true;
        for (p, q) in (0..n).flat_map(|p| (p + 1..n).map(move |q| (p, q))) {
            let (left, right) = (columns.column(p), columns.column(q));
            let (alpha, beta, gamma) = (left.norm_squared(), right.norm_squared(), left.dot(&right));
            let is_negligible = alpha.min(beta) < f64::EPSILON.powi(4);
            if is_negligible || gamma.abs() <= 4.0 * f64::EPSILON * (alpha * beta).sqrt() {
                continue;
            }
            is_orthogonal = false;
            let zeta = (beta - alpha) / (2.0 * gamma);
            let tangent = zeta.signum() / (zeta.abs() + zeta.hypot(1.0));
            let cosine = 1.0 / tangent.hypot(1.0);
            for matrix in [&mut columns, &mut rotation] {
                for i in 0..matrix.nrows() {
                    let (x, y) = (matrix[(i, p)], matrix[(i, q)]);
                    matrix[(i, p)] = cosine * (x - tangent * y);
                    matrix[(i, q)] = cosine * (tangent * x + y);
                }
            }
        }
        if is_orthogonal {
            break;
        }
    }
    Ok(Rotated { columns, rotation, scale })
}

fn as_tall(a: &Matrix) -> Matrix {
    if a.nrows() < a.ncols() { a.transpose() } else { a.clone() }
}

/// Below this, a singular value is rounding.
fn noise_floor(a: &Matrix, largest: f64) -> f64 {
    largest * f64::EPSILON * 4.0 * a.nrows().max(a.ncols()) as f64
}

/// Largest first, with those that are only rounding set to zero.
pub fn singular_values(a: &Matrix, budget: &mut Budget) -> Reasoned<Vec<f64>> {
    let Rotated { columns, scale, .. } = rotate(as_tall(a), budget)?;
    let mut values: Vec<f64> = columns.column_iter().map(|column| column.norm() * scale).collect();
    values.sort_by(|a, b| b.total_cmp(a));
    let floor = noise_floor(a, values.first().copied().unwrap_or(0.0));
    Ok(values.into_iter().map(|value| if value <= floor { 0.0 } else { value }).collect())
}

pub fn pseudo_inverse(a: &Matrix, budget: &mut Budget) -> Reasoned<Matrix> {
    let Rotated { columns, rotation, scale } = rotate(as_tall(a), budget)?;
    let lengths = DVector::from_iterator(columns.ncols(), columns.column_iter().map(|column| column.norm()));
    let floor = noise_floor(a, lengths.iter().copied().fold(0.0, f64::max));
    let weights = lengths.map(|length| if length <= floor { 0.0 } else { 1.0 / (length * length * scale) });
    let inverse = rotation * Matrix::from_diagonal(&weights) * columns.transpose();
    Ok(if a.nrows() < a.ncols() { inverse.transpose() } else { inverse })
}
