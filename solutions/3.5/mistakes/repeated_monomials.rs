//! A monomial appears more than once
//!
//! ab and ba are the same column, and with both the fit has no single solution. Find one standard
//! way to spell each product.

fn of_degree(columns: usize, degree: usize) -> Vec<Vec<usize>> {
    let extended = |monomial: Vec<usize>| (0..columns).map(move |j| [&monomial[..], &[j]].concat());
    (0..degree).fold(vec![Vec::new()], |found, _| {
        found.into_iter().flat_map(extended).collect()
    })
}
