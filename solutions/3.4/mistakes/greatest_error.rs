//! The worst candidate is chosen
//!
//! The score is an error, so less is better. Look at the direction of your comparison.

fn first_least(errors: impl Iterator<Item = f64>) -> usize {
    errors
        .enumerate()
        .min_by(|a, b| b.1.total_cmp(&a.1))
        .unwrap()
        .0
}
