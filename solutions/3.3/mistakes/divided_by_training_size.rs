//! The total is divided by the size of a training set
//!
//! Each fold trains on one point fewer than the sample has. But how many errors did you add up?

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let fold = |i| holdout_error(&without(x, i), &without(y, i), &[x[i]], &[y[i]], order);
    (0..x.len()).map(fold).sum::<f64>() / (x.len() - 1) as f64
}
