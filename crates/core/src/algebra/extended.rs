//! Residuals and gradients in twice the precision of an `f64`.
//!
//! A number is kept as a rounded value and the error of that rounding.

use super::kernel::{LANES, vectorised};
use super::{column, in_parts, runs};
use crate::Matrix;

/// Rows whose residuals stay in the first-level cache.
const BLOCK_ROWS: usize = 1024;

/// Adds a·b to `value + error`, losing nothing of first order (Knuth's two-sum, and an FMA).
#[inline(always)]
fn add_product(value: &mut f64, error: &mut f64, a: f64, b: f64) {
    let product = a * b;
    let sum = *value + product;
    let part = sum - *value;
    *error += (*value - (sum - part)) + (product - part) + a.mul_add(b, -product);
    *value = sum;
}

/// A running sum.
#[derive(Clone, Copy, Default)]
struct Sum {
    value: f64,
    error: f64,
}

impl Sum {
    #[inline(always)]
    fn add(&mut self, a: f64, b: f64) {
        add_product(&mut self.value, &mut self.error, a, b);
    }

    #[inline(always)]
    fn join(&mut self, value: f64, error: f64) {
        self.add(value, 1.0);
        self.error += error;
    }

    /// Adds Σ xᵢ(valuesᵢ + errorsᵢ).
    #[inline(always)]
    fn add_dot(&mut self, x: &[f64], values: &[f64], errors: &[f64]) {
        let whole = x.len() / LANES * LANES;
        if whole > 0 {
            let (mut value, mut error) = ([0.0; LANES], [0.0; LANES]);
            let chunks = |entries| <[f64]>::as_chunks::<LANES>(entries).0.iter();
            for ((x, high), low) in chunks(x).zip(chunks(values)).zip(chunks(errors)) {
                for lane in 0..LANES {
                    add_product(&mut value[lane], &mut error[lane], x[lane], high[lane]);
                    error[lane] += x[lane] * low[lane];
                }
            }
            // Opaque, or the compiler narrows the loop above to suit the order of this sum.
            let (value, error) = std::hint::black_box((value, error));
            for lane in 0..LANES {
                self.join(value[lane], error[lane]);
            }
        }
        for i in whole..x.len() {
            self.add(x[i], values[i]);
            self.error += x[i] * errors[i];
        }
    }
}

/// Xᵀr − diag(`penalties`)·θ followed by Σr, for the residuals r = y − Xθ − `intercept`. Near the
/// solution nearly every digit cancels, and those that remain are still right.
pub fn downhill(x: &Matrix, y: &[f64], theta: &[f64], intercept: f64, penalties: &[f64]) -> Vec<f64> {
    let width = x.ncols();
    let parts = in_parts(0..y.len(), 8 * width, &|part| {
        let mut sums = vec![Sum::default(); width + 1];
        let ones = vec![1.0; part.len().min(BLOCK_ROWS)];
        for rows in runs(part, BLOCK_ROWS) {
            let columns = (0..width).map(|j| &column(x, j)[rows.clone()]);
            let columns: Vec<&[f64]> = columns.chain([&ones[..rows.len()]]).collect();
            let (mut values, mut errors) = (y[rows.clone()].to_vec(), vec![0.0; rows.len()]);
            vectorised(
                #[inline(always)]
                || {
                    for (column, &factor) in columns.iter().zip(theta.iter().chain([&intercept])) {
                        for ((value, error), &x) in values.iter_mut().zip(&mut errors).zip(*column) {
                            add_product(value, error, x, -factor);
                        }
                    }
                    for (sum, column) in sums.iter_mut().zip(&columns) {
                        sum.add_dot(column, &values, &errors);
                    }
                },
            );
        }
        sums
    });
    let total = |j: usize| {
        let mut sum = Sum::default();
        (parts.iter()).for_each(|part| sum.join(part[j].value, part[j].error));
        if j < width {
            sum.add(-penalties[j], theta[j]);
        }
        sum.value + sum.error
    };
    (0..=width).map(total).collect()
}
