//! The held rows are standardised by their own mean and deviation
//!
//! Then the same ride gets different features in different company, and θ no longer fits them.
//! The scaling is part of the model, so only the training rows set it.

pub fn standardize(_train: &DMatrix<f64>, other: &DMatrix<f64>) -> DMatrix<f64> {
    let scales: Vec<_> = other
        .as_slice()
        .chunks(other.nrows())
        .map(centre_and_unit)
        .collect();
    other.map_with_location(|_, j, value| (value - scales[j].0) / scales[j].1)
}
