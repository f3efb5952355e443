//! The order bounds each power, not their sum
//!
//! a²b² has degree 4, so it does not belong to order 2.

fn monomials(columns: usize, order: usize) -> Vec<Vec<usize>> {
    let extended = |found: Vec<Vec<usize>>, j| {
        let powers = |monomial: Vec<usize>| {
            (0..=order).map(move |power| [monomial.clone(), vec![j; power]].concat())
        };
        found.into_iter().flat_map(powers).collect()
    };
    (0..columns).fold(vec![Vec::new()], extended)
}
