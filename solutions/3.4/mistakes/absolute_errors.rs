//! The errors are absolute, not squared
//!
//! That was the score of exercise 3.3. This one scores by what ridge itself minimises, without the
//! penalty.

fn fold_error(misses: &DVector<f64>) -> f64 {
    misses.abs().mean()
}
