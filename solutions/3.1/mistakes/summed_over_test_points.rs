//! The terms are summed over the test points
//!
//! Each should be the error to expect at one new point, however many points were tested.

fn average(terms: &[(f64, f64, f64)]) -> (f64, f64, f64) {
    total(terms)
}
