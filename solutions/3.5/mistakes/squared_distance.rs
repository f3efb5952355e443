//! The distance is squared
//!
//! A ride twice as far would count four times as much. Pythagoras has one more step.

fn distance([e, n, to_e, to_n]: [f64; 4]) -> f64 {
    (to_e - e).powi(2) + (to_n - n).powi(2)
}
