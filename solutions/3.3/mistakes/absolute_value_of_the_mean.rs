//! The absolute value is taken after the mean
//!
//! By then the misses from above have cancelled those from below. Each one has to count.

fn mean_error(misses: &[f64]) -> f64 {
    (misses.iter().sum::<f64>() / misses.len() as f64).abs()
}
