//! The centre of the map is subtracted again
//!
//! The rides that you get are measured from (586, 4510) already.

fn baseline_row(ride: [f64; 4]) -> [f64; 7] {
    let (e, n) = (ride[0] - 586.0, ride[1] - 4510.0);
    [distance(ride), 1.0, e, n, e * n, e * e, n * n]
}
