//! The held part is rounded to the nearest size
//!
//! The brackets ⌈ ⌉ round up, so even 1.1 rows become 2.

fn share(count: usize, percent: usize) -> usize {
    (count * percent + 50) / 100
}
