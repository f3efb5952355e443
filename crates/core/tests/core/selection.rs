//! Splits, folds and the choice of λ and order.

use crate::optimality::{problems, seeded};
use crate::{assert_close, scattered};
use grader_core::simulate::Experiment;
use grader_core::{
    Decomposition, Folds, Matrix, Monomials, Ridge, RidgeGrid, Split, Vector, least_squares, mae, mse, powers,
};
use nalgebra::dvector;
use proptest::prelude::*;

fn assert_grid_equals_refits(x: &Matrix, y: &Vector, lambdas: &[f64], k: usize, intercept: bool) {
    let (folds, grid) = (Folds::new(y.len(), k).unwrap(), RidgeGrid::new(lambdas));
    let grid = if intercept { grid.with_intercept() } else { grid };
    for (&lambda, error) in lambdas.iter().zip(grid.errors(x, y, folds).unwrap()) {
        let ridge = Ridge::new(lambda);
        let ridge = if intercept { ridge.with_intercept() } else { ridge };
        let predicted = folds.predict(x, y, |x, y| ridge.fit(x, y)).unwrap();
        let expected = folds.mean_error(&predicted, y, mse).unwrap();
        assert!((error / expected - 1.0).abs() < 1e-7, "λ = {lambda}: {error}, not {expected}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_grid_gives_what_refitting_gives(
        (x, y) in prop_oneof![problems(0), problems(12)],
        k in 2..20usize,
        intercept: bool,
    ) {
        assert_grid_equals_refits(&x, &y, &[1.0, 0.0, 1e-6, 1e3], k.min(y.len()), intercept);
    }

    #[test]
    fn a_shuffled_split_holds_every_row_once(count in 0..60usize, p in 0..=100usize, seed: u64) {
        let split = Split::shuffled(count, p, 25, seed).unwrap();
        prop_assert_eq!(&split, &Split::shuffled(count, p, 25, seed).unwrap());
        prop_assert_eq!(split.test.len(), (count * p).div_ceil(100));
        let mut rows = [split.train, split.validation, split.test].concat();
        rows.sort_unstable();
        prop_assert_eq!(rows, Vec::from_iter(0..count));
    }

    #[test]
    fn bias_variance_and_noise_sum_to_the_error((predictions, _) in problems(3), seed: u64) {
        let (labels, _) = scattered(4, predictions.ncols(), seed);
        let pairs = predictions.row_iter().flat_map(|p| labels.row_iter().map(move |y| (p - y).norm_squared()));
        let error = pairs.sum::<f64>() / (4 * predictions.len()) as f64;
        assert_close(&[Decomposition::of(&predictions, &labels).unwrap().total()], &[error], 1e-13);
    }
}

#[test]
fn the_grid_is_right_on_large_wide_and_ill_conditioned_designs() {
    let (x, y) = scattered(1500, 40, 1);
    assert_grid_equals_refits(&x, &y, &[0.0, 0.1], 7, true);
    let (x, y) = scattered(30, 200, 2);
    for (k, intercept) in [(30, true), (30, false), (4, true)] {
        assert_grid_equals_refits(&x, &y, &[0.0, 1e-7, 1.0], k, intercept);
    }
    let places: Vec<f64> = (0..30).map(|i| f64::from(i * 7 % 30) + 10.0).collect();
    for k in [5, 30] {
        assert_grid_equals_refits(&powers(&places, 7).unwrap(), &y, &[0.0, 1e-6, 1.0], k, false);
    }
}

#[test]
fn the_first_folds_are_the_longer_ones() {
    assert_eq!(Vec::from_iter(Folds::new(8, 3).unwrap().iter()), [0..3, 3..6, 6..8]);
    assert!(Folds::new(3, 4).is_err() && Folds::new(3, 1).is_err());
}

#[test]
fn leave_one_out_gives_the_tutorials_errors() {
    let (y, folds) = (dvector![4.0, 2.0, 5.0], Folds::leave_one_out(3).unwrap());
    for (order, errors, mean) in [(0, [0.5, 2.5, 2.0], 5.0 / 3.0), (1, [3.0, 4.5, 1.8], 3.1)] {
        let x = powers(&[6.0, 1.0, 4.0], order).unwrap();
        let predicted = folds.predict(&x, &y, least_squares).unwrap();
        assert_close((&predicted - &y).abs().as_slice(), &errors, 1e-15);
        assert_close(&[folds.mean_error(&predicted, &y, mae).unwrap()], &[mean], 1e-15);
    }
}

#[test]
fn each_monomial_comes_once_and_too_many_are_refused() {
    let primes = Matrix::from_row_slice(1, 4, &[2.0, 3.0, 5.0, 7.0]);
    let terms = Monomials::new(4, 9).unwrap().of(&primes).unwrap();
    let distinct: std::collections::BTreeSet<u64> = terms.iter().map(|&t| t as u64).collect();
    assert_eq!((terms.len(), distinct.len(), terms.max()), (715, 715, 7f64.powi(9)));
    assert!(Monomials::new(10, 9).is_err() && Monomials::new(usize::MAX, usize::MAX).is_err());
}

#[test]
fn more_data_shrinks_the_variance_and_leaves_the_noise() {
    let parts = |training_points| {
        let experiment = Experiment { training_points, ..Experiment::default() };
        experiment.decompose(3, 500, 1).unwrap()
    };
    let (few, many) = (parts(20), parts(200));
    assert!((7.0..14.0).contains(&(few.variance / many.variance)), "{few:?} {many:?}");
    assert_close(&[many.noise], &[0.09], 0.05);
}
