//! The held part is rounded down
//!
//! Integer division drops the remainder, so 10% of 5 rows would leave nothing to test on. The
//! brackets ⌈ ⌉ round up.

fn share(count: usize, percent: usize) -> usize {
    count * percent / 100
}
