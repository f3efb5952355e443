//! The errors are squared
//!
//! The fit minimises squared error, but this exercise scores a prediction by how far it misses.

pub fn holdout_error(
    train_x: &[f64],
    train_y: &[f64],
    held_x: &[f64],
    held_y: &[f64],
    order: usize,
) -> f64 {
    let misses = misses(&fit(train_x, train_y, order), held_x, held_y);
    misses.iter().map(|miss| miss * miss).sum::<f64>() / misses.len() as f64
}

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let miss = |i| {
        misses(
            &fit(&without(x, i), &without(y, i), order),
            &[x[i]],
            &[y[i]],
        )[0]
    };
    (0..x.len()).map(|i| miss(i).powi(2)).sum::<f64>() / x.len() as f64
}
