//! The constant comes before the distance
//!
//! The features are right. The function's comment gives their order.

fn baseline_row(ride: [f64; 4]) -> [f64; 7] {
    let [e, n, ..] = ride;
    [1.0, distance(ride), e, n, e * n, e * e, n * n]
}
