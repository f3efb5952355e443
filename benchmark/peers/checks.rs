//! The visible checks of exercise 3.3, as an instructor would write them for `cargo test`:
//! the same claims, on as many cases.

use crate::*;
use nalgebra::{DMatrix, DVector};
use proptest::collection::vec;
use proptest::prelude::*;

const X: [f64; 3] = [6.0, 1.0, 4.0];
const Y: [f64; 3] = [4.0, 2.0, 5.0];

fn powers(x: &[f64], order: usize) -> DMatrix<f64> {
    DMatrix::from_fn(x.len(), order + 1, |i, j| x[i].powi(j as i32))
}

fn solve(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    (x.transpose() * x).try_inverse().unwrap() * x.transpose() * y
}

fn held_error(x: &[f64], y: &[f64], held_x: &[f64], held_y: &[f64], order: usize) -> f64 {
    let theta = solve(&powers(x, order), &DVector::from_column_slice(y));
    (powers(held_x, order) * theta - DVector::from_column_slice(held_y)).abs().mean()
}

fn left_out_error(x: &[f64], y: &[f64], order: usize) -> f64 {
    let rest = |all: &[f64], i: usize| [&all[..i], &all[i + 1..]].concat();
    (0..x.len()).map(|i| held_error(&rest(x, i), &rest(y, i), &[x[i]], &[y[i]], order)).sum::<f64>() / x.len() as f64
}

/// Five points whose values of x are well apart.
fn sample() -> impl Strategy<Value = (Vec<f64>, Vec<f64>)> {
    let x = vec(0.0..0.5, 5).prop_map(|shifts| shifts.iter().zip(-2..).map(|(shift, i)| shift + f64::from(i)).collect());
    (x, vec(-5.0..5.0, 5))
}

#[test]
fn least_squares_on_the_tutorials_points() {
    let theta = least_squares(&powers(&X, 1), &DVector::from_column_slice(&Y));
    insta::assert_snapshot!(format!("{:.4?}", theta.as_slice()), @"[2.0263, 0.4474]");
}

#[test]
fn holdout_error_on_the_tutorials_points() {
    let errors = [0, 1].map(|order| holdout_error(&X, &Y, &[5.0], &[2.0], order));
    insta::assert_snapshot!(format!("{errors:.4?}"), @"[1.6667, 2.2632]");
}

#[test]
fn leave_one_out_on_the_tutorials_points() {
    let errors = [0, 1].map(|order| leave_one_out(&X, &Y, order));
    insta::assert_snapshot!(format!("{errors:.4?}"), @"[1.6667, 3.1000]");
}

#[test]
fn select_order_on_the_tutorials_points() {
    insta::assert_snapshot!(select_order(&X, &Y, 1), @"0");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn design_matrix_holds_the_powers(x in vec(-3.0..3.0, 1..6), order in 1..5_usize) {
        prop_assert!((design_matrix(&x, order) - powers(&x, order)).amax() < 1e-9);
    }

    #[test]
    fn least_squares_matches_the_reference((x, y) in sample(), order in 0..3_usize) {
        let (x, y) = (powers(&x, order), DVector::from_vec(y));
        prop_assert!((least_squares(&x, &y) - solve(&x, &y)).amax() < 1e-6);
    }

    #[test]
    fn the_residuals_are_orthogonal((x, y) in sample(), order in 0..3_usize) {
        let (x, y) = (powers(&x, order), DVector::from_vec(y));
        prop_assert!((x.transpose() * (&y - &x * least_squares(&x, &y))).amax() < 1e-6);
    }

    #[test]
    fn holdout_error_on_several_points((x, y) in sample(), (u, v) in sample(), order in 0..3_usize) {
        prop_assert!((holdout_error(&x, &y, &u, &v, order) - held_error(&x, &y, &u, &v, order)).abs() < 1e-6);
    }

    #[test]
    fn leave_one_out_matches_the_reference((x, y) in sample(), order in 0..3_usize) {
        prop_assert!((leave_one_out(&x, &y, order) - left_out_error(&x, &y, order)).abs() < 1e-6);
    }

    #[test]
    fn select_order_finds_the_least_error((x, y) in sample()) {
        let chosen = left_out_error(&x, &y, select_order(&x, &y, 2));
        prop_assert!((0..=2).all(|order| chosen <= left_out_error(&x, &y, order) + 1e-6));
    }
}
