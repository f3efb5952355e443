//! sign(0) is not 0
//!
//! Rust's `signum` gives 1 for 0.0, so a parameter that is already zero is pushed away from it.
//! Zero needs a case of its own.

fn sign(value: f64) -> f64 {
    value.signum()
}
