//! The last candidate wins a tie
//!
//! Of two orders that do equally well, the simpler is kept. See what your comparison does with
//! equal errors.

fn first_least(errors: impl Iterator<Item = f64>) -> usize {
    errors
        .enumerate()
        .max_by(|a, b| b.1.total_cmp(&a.1))
        .unwrap()
        .0
}
