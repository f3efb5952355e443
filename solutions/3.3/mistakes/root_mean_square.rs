//! The error is a root mean square
//!
//! That agrees with the mean absolute error on one point, but on several it gives the large
//! misses more weight. Here every miss counts by its size.

pub fn holdout_error(
    train_x: &[f64],
    train_y: &[f64],
    held_x: &[f64],
    held_y: &[f64],
    order: usize,
) -> f64 {
    root_mean_square(misses(&fit(train_x, train_y, order), held_x, held_y))
}

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let miss = |i| {
        misses(
            &fit(&without(x, i), &without(y, i), order),
            &[x[i]],
            &[y[i]],
        )[0]
    };
    root_mean_square((0..x.len()).map(miss).collect())
}

fn root_mean_square(misses: Vec<f64>) -> f64 {
    (misses.iter().map(|miss| miss * miss).sum::<f64>() / misses.len() as f64).sqrt()
}
