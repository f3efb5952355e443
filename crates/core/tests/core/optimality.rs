//! Every fit meets its optimality conditions, also on dependent and badly scaled columns.

use crate::{assert_close, scattered};
use grader_core::{Error, Fit, Lasso, Matrix, Ridge, Vector, descent, least_squares, powers};
use nalgebra::{dmatrix, dvector};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(cases, |n| n.parse().unwrap()),
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// X of any rank, as a product of small integer matrices, with each column then scaled by a power
/// of two up to 2^±`spread`. Dependence between the columns is exact.
pub fn problems(spread: i32) -> impl Strategy<Value = (Matrix, Vector)> {
    (2..14usize, 1..9usize, 1..12usize).prop_flat_map(move |(rows, columns, inner)| {
        let integers = |count| vec((-3..=3).prop_map(f64::from), count);
        let scales = vec(-spread..=spread, columns);
        (integers(rows * inner), integers(inner * columns), scales, vec(-9.0..9.0, rows)).prop_map(
            move |(left, right, scales, y)| {
                let x = Matrix::from_vec(rows, inner, left) * Matrix::from_vec(inner, columns, right);
                (x.map_with_location(|_, j, x| x * 2f64.powi(scales[j])), Vector::from_vec(y))
            },
        )
    })
}

/// For each column, (2/N)·xⱼᵀ(y − Xθ − b), and the size of the terms that cancel in it.
fn pulls(x: &Matrix, y: &Vector, fit: &Fit) -> Vec<(f64, f64)> {
    let residuals = y - fit.predict(x).unwrap();
    let terms = (y.abs() + x.abs() * fit.theta.abs()).add_scalar(fit.intercept.abs()).norm();
    let scale = 2.0 / y.len() as f64;
    (x.column_iter().map(|c| (scale * c.dot(&residuals), scale * c.norm() * terms))).collect()
}

fn assert_residuals_sum_to_zero(x: &Matrix, y: &Vector, fit: &Fit) {
    let mut padded = fit.clone();
    padded.theta = padded.theta.insert_row(0, 0.0);
    let (pull, size) = pulls(&x.clone().insert_column(0, 1.0), y, &padded)[0];
    assert!(pull.abs() <= 1e-13 * size, "{pull}");
}

fn assert_ridge_is_optimal(x: &Matrix, y: &Vector, lambda: f64, w: &Vector, intercept: bool) {
    let ridge = Ridge::new(lambda).with_weights(w.clone());
    let fit = if intercept { ridge.with_intercept() } else { ridge }.fit(x, y).unwrap();
    for (j, (pull, size)) in pulls(x, y, &fit).into_iter().enumerate() {
        let miss = pull - 2.0 * lambda * w[j] * fit.theta[j];
        // A penalty acts as one more entry of its column.
        let size = size + (lambda * w[j]).sqrt() * y.norm();
        assert!(miss.abs() <= 1e-12 * size, "column {j}: {miss:e} of {size:e} in {fit:?}");
    }
    if intercept {
        assert_residuals_sum_to_zero(x, y, &fit);
    }
}

fn assert_lasso_is_optimal(x: &Matrix, y: &Vector, lambda: f64, intercept: bool) {
    let lasso = Lasso::new(lambda);
    let fit = if intercept { lasso.with_intercept() } else { lasso }.fit(x, y).unwrap();
    for (j, (pull, size)) in pulls(x, y, &fit).into_iter().enumerate() {
        let miss = match fit.theta[j] {
            0.0 => pull.abs() - lambda,
            theta => (pull - lambda.copysign(theta)).abs(),
        };
        assert!(miss <= 1e-12 * size, "column {j}: {miss:e} of {size:e} in {fit:?}");
    }
    if intercept {
        assert_residuals_sum_to_zero(x, y, &fit);
    }
    let start = y.norm_squared() / y.len() as f64;
    let loss = grader_core::mse(&fit.predict(x).unwrap(), y).unwrap();
    assert!(loss + lambda * fit.theta.lp_norm(1) <= start * (1.0 + 1e-9));
}

/// The rank of an integer matrix, by elimination modulo a large prime.
fn exact_rank(x: &Matrix) -> usize {
    const PRIME: i128 = (1 << 61) - 1;
    let mut rows: Vec<Vec<i128>> = (x.row_iter().map(|row| row.iter().map(|&x| x as i128).collect())).collect();
    for j in 0..x.ncols() {
        if let Some(place) = rows.iter().position(|row| row[j] != 0) {
            let pivot = rows.remove(place);
            for row in &mut rows {
                let lead = row[j];
                (row.iter_mut().zip(&pivot)).for_each(|(a, p)| *a = (*a * pivot[j] - p * lead) % PRIME);
            }
        }
    }
    x.nrows() - rows.len()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn ridge_zeroes_its_gradient(
        (x, y) in problems(30),
        lambda in prop_oneof![Just(0.0), (-12..4).prop_map(|p| 10f64.powi(p))],
        weights in vec(0..3u8, 8),
        intercept: bool,
    ) {
        let weights = Vector::from_fn(x.ncols(), |j, _| weights[j].into());
        assert_ridge_is_optimal(&x, &y, lambda, &weights, intercept);
    }

    #[test]
    fn the_lasso_meets_its_subgradient_conditions(
        (x, y) in prop_oneof![problems(0), problems(20)],
        power in -6..3,
        intercept: bool,
    ) {
        assert_lasso_is_optimal(&x, &y, 10f64.powi(power), intercept);
    }

    #[test]
    fn the_rank_is_exact_and_does_not_depend_on_units(
        (x, y) in problems(0),
        powers in vec(-9..=9, 8),
    ) {
        let scaled = x.map_with_location(|_, j, x| x * 10f64.powi(powers[j]));
        prop_assert_eq!(least_squares(&x, &y).unwrap().rank, exact_rank(&x));
        prop_assert_eq!(least_squares(&scaled, &y).unwrap().rank, exact_rank(&x));
    }

    #[test]
    fn rescaling_dependent_columns_leaves_the_predictions_alone(
        (x, y) in problems(0),
        powers in vec(-8..=8, 8),
    ) {
        let scaled = x.map_with_location(|_, j, x| x * 10f64.powi(powers[j]));
        let predicted = |x: &Matrix| least_squares(x, &y).unwrap().predict(x).unwrap();
        prop_assert!((predicted(&scaled) - predicted(&x)).norm() <= 1e-7 * y.norm());
    }

    #[test]
    fn of_many_solutions_the_shortest_is_returned((x, y) in problems(2)) {
        let (fit, nearby) = (least_squares(&x, &y).unwrap(), Ridge::new(1e-13).fit(&x, &y).unwrap());
        prop_assert!((&fit.theta - nearby.theta).norm() <= 1e-4 * fit.theta.norm());
    }

    #[test]
    fn ridge_shrinks_as_the_penalty_grows((x, y) in problems(10), power in -8..3) {
        let length = |lambda| Ridge::new(lambda).fit(&x, &y).unwrap().theta.norm();
        prop_assert!(length(10f64.powi(power + 1)) <= length(10f64.powi(power)) * (1.0 + 1e-9));
    }
}

#[test]
fn large_fits_of_every_shape_are_optimal() {
    for (rows, columns) in [(3001, 37), (700, 205), (40, 450), (150, 160)] {
        let (mut x, y) = scattered(rows, columns, 1);
        let weights = Vector::from_fn(columns, |j, _| 1.0 + (j % 3) as f64);
        for twins in [false, true] {
            if twins {
                let twin = x.column(0).into_owned();
                x.set_column(5, &twin);
                x.set_column(9, &twin.add_scalar(100.0));
            }
            for (lambda, intercept) in [(0.0, false), (0.0, true), (1e-4, true), (0.1, false)] {
                assert_ridge_is_optimal(&x, &y, lambda, &weights, intercept);
                assert_lasso_is_optimal(&x, &y, lambda + 1e-3, intercept);
            }
        }
    }
}

#[test]
fn an_ill_conditioned_polynomial_is_recovered_exactly_under_large_residuals() {
    // Alternating binomial coefficients are orthogonal to every polynomial of lower degree.
    let x: Vec<f64> = (10..22).map(f64::from).collect();
    let mut noise = vec![1e6];
    (0..11).for_each(|k| noise.push(-noise[k] * (11 - k) as f64 / (k + 1) as f64));
    let (design, theta) = (powers(&x, 6).unwrap(), dvector![3.0, -1.0, 0.0, 2.0, 1.0, -5.0, 1.0]);
    let y = &design * &theta + Vector::from_vec(noise);
    assert_close(least_squares(&design, &y).unwrap().theta.as_slice(), theta.as_slice(), 1e-15);
}

#[test]
fn a_parameter_that_is_zero_comes_out_as_zero() {
    let fit = least_squares(&powers(&[1.0, 2.0, 4.0, 7.0], 2).unwrap(), &dvector![2.0, 4.0, 8.0, 14.0]);
    assert_eq!(fit.unwrap().theta, dvector![0.0, 2.0, 0.0]);
}

#[test]
fn matrices_of_ones_have_rank_one() {
    for (rows, columns) in (1..12).flat_map(|rows| (1..12).map(move |columns| (rows, columns))) {
        let fit = least_squares(&Matrix::repeat(rows, columns, 1.0), &Vector::repeat(rows, 1.0));
        let fit = fit.unwrap();
        assert_eq!(fit.rank, 1);
        assert_close(fit.theta.as_slice(), &vec![1.0 / columns as f64; columns], 1e-14);
    }
}

#[test]
fn the_descent_rule_ends_near_the_lasso_but_without_its_zeros() {
    let (x, y) = scattered(60, 5, 2);
    let y = y.add_scalar(-5.0);
    let exact = Lasso::new(0.3).fit(&x, &y).unwrap().theta;
    let descended = descent::lasso(&x, &y, 0.3, 0.01, 5000).unwrap();
    assert!((&exact - &descended).amax() < 0.01);
    assert!(exact.iter().any(|&t| t == 0.0) && descended.iter().all(|&t| t != 0.0));
}

#[test]
fn bad_input_is_a_typed_error() {
    let (x, y) = (dmatrix![1.0; 2.0], dvector![1.0, 2.0]);
    let error = |x: &Matrix, y: &Vector| least_squares(x, y).unwrap_err();
    assert!(matches!(error(&x, &dvector![1.0]), Error::Shape { expected: 2, got: 1, .. }));
    assert_eq!(error(&Matrix::zeros(0, 2), &dvector![]), Error::Empty("X"));
    assert_eq!(error(&dmatrix![1.0; f64::NAN], &y), Error::NotFinite("X"));
    assert_eq!(error(&x, &dvector![1.0, f64::INFINITY]), Error::NotFinite("y"));
    assert_eq!(error(&(&x * 1e-200), &y), Error::Magnitude("X"));
    assert!(matches!(Ridge::new(-1.0).fit(&x, &y), Err(Error::Setting("λ", _))));
    assert!(matches!(Lasso::new(f64::NAN).fit(&x, &y), Err(Error::Setting("λ", _))));
    assert_eq!(descent::lasso(&x, &y, 0.1, 1.0, 50), Err(Error::Diverged));
}
