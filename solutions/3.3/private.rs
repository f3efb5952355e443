//! Conditions that keep the cases of 3.3 fair.

/// Two values of x nearer than this make the fit through both badly conditioned.
const GAP: f64 = 0.75;

/// The most values of `x` that can be picked with a clear gap between any two.
pub fn separate_values(x: &[f64]) -> usize {
    let mut sorted = x.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.dedup_by(|next, kept| *next - *kept < GAP);
    sorted.len()
}

/// By how much `winner` beats every other order. It is negative if another order is better.
pub fn lead(x: &[f64], y: &[f64], max_order: usize, winner: usize) -> f64 {
    let rivals = (0..=max_order).filter(|&order| order != winner);
    let best_rival = rivals
        .map(|order| leave_one_out(x, y, order))
        .fold(f64::MAX, f64::min);
    best_rival - leave_one_out(x, y, winner)
}

/// Whether absolute and squared error clearly disagree about orders 0 and 1.
pub fn squaring_changes_the_winner(x: &[f64], y: &[f64]) -> bool {
    let squared = |order| -> f64 {
        let fold = |i| holdout_error(&without(x, i), &without(y, i), &[x[i]], &[y[i]], order);
        (0..x.len()).map(|i| fold(i).powi(2)).sum()
    };
    lead(x, y, 1, 0) * (squared(1) - squared(0)) < -1e-2
}
