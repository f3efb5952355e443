//! Products of different columns are missing
//!
//! With powers of single columns alone, the effect of the drop-off cannot depend on the pickup.
//! ab is a monomial of degree 2, just as a² is.

fn monomials(columns: usize, order: usize) -> Vec<Vec<usize>> {
    let all = (0..=order).flat_map(|degree| of_degree(columns, degree));
    all.filter(|monomial| monomial.first() == monomial.last())
        .collect()
}
