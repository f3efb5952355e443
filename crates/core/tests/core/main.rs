//! Tests of the library through its public interface.

mod optimality;
mod published;
mod selection;
mod study;

use grader_core::{Matrix, Vector};

/// Asserts agreement to `tolerance` of the largest expected entry.
#[track_caller]
fn assert_close(got: &[f64], expected: &[f64], tolerance: f64) {
    let size = expected.iter().fold(0.0, |size: f64, x| size.max(x.abs()));
    let close = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * size;
    let agree = got.len() == expected.len() && got.iter().zip(expected).all(close);
    assert!(agree, "got {got:?}\nexpected {expected:?}");
}

/// A matrix of any size with entries spread over [−1, 1], and labels that follow a few columns.
fn scattered(rows: usize, columns: usize, seed: u64) -> (Matrix, Vector) {
    let mut state = seed;
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 11) as f64 / 2f64.powi(52) - 1.0
    };
    let x = Matrix::from_fn(rows, columns, |_, _| next());
    let theta = Vector::from_fn(columns, |j, _| if j % 7 == 0 { 3.0 * next() } else { 0.0 });
    let y = &x * theta + Vector::from_fn(rows, |_, _| 5.0 + next());
    (x, y)
}
