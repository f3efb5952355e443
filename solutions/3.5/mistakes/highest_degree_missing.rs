//! The highest degree is missing
//!
//! Order 2 includes the monomials of degree 2. In Rust, `a..b` stops before b.

fn monomials(columns: usize, order: usize) -> Vec<Vec<usize>> {
    (0..order.max(1))
        .flat_map(|degree| of_degree(columns, degree))
        .collect()
}
