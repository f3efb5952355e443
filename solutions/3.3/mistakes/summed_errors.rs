//! The errors are summed, not averaged
//!
//! The score should be the error to expect on one new point, however many points were held out.

pub fn holdout_error(
    train_x: &[f64],
    train_y: &[f64],
    held_x: &[f64],
    held_y: &[f64],
    order: usize,
) -> f64 {
    mean_error(&misses(&fit(train_x, train_y, order), held_x, held_y)) * held_y.len() as f64
}

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let fold = |i| holdout_error(&without(x, i), &without(y, i), &[x[i]], &[y[i]], order);
    (0..x.len()).map(fold).sum()
}
