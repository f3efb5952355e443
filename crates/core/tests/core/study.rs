//! The study's shortcuts give what the plain steps give.

use crate::{assert_close, scattered};
use grader_core::study::{Score, Study};
use grader_core::{Matrix, Monomials, Ridge, Split, Standardizer, Vector, rmse, simulate};

fn assert_equals_plain_steps(x: &Matrix, y: &Vector, max_order: usize) {
    let split = Split::shuffled(y.len(), 20, 25, 4).unwrap();
    let check = |score: Score, train: &[usize], held: &[usize], order, lambda| {
        let terms = Monomials::new(x.ncols(), order).unwrap().of(x).unwrap();
        let standardizer = Standardizer::fit(&terms.select_rows(train)).unwrap();
        let terms = standardizer.apply(&terms).unwrap().remove_column(0);
        let ridge = Ridge::new(lambda).with_intercept();
        let fit = ridge.fit(&terms.select_rows(train), &y.select_rows(train)).unwrap();
        let predicted = fit.predict(&terms).unwrap();
        let error = |rows| rmse(&predicted.select_rows(rows), &y.select_rows(rows)).unwrap();
        assert_close(&[score.train, score.held], &[error(train), error(held)], 1e-7);
        assert_eq!(score.rank, fit.rank + 1);
    };
    let study = Study { max_order, lambda: 0.01 };
    let findings = study.run(x, y, &split).unwrap();
    for (order, &score) in findings.orders.iter().enumerate() {
        check(score, &split.train, &split.validation, order, 0.0);
        assert!(score.held >= findings.orders[findings.chosen_order].held - 1e-8);
    }
    let known = [&split.train[..], &split.validation].concat();
    check(findings.refit, &known, &split.test, findings.chosen_order, 0.0);
    check(findings.ridge, &known, &split.test, max_order, 0.01);
}

fn rides(count: usize, seed: u64) -> (Matrix, Vector) {
    let rides = simulate::rides(count, seed);
    (rides.columns(0, 4).into_owned(), rides.column(4).into_owned())
}

#[test]
fn the_study_equals_its_plain_steps_for_any_number_of_variables() {
    let (x, y) = rides(1500, 1);
    assert_equals_plain_steps(&x, &y, 7);
    for (variables, order) in [(1, 0), (1, 20), (2, 9), (12, 2)] {
        let (x, y) = scattered(600, variables, 3);
        assert_equals_plain_steps(&x, &y, order);
    }
}

#[test]
fn the_study_equals_its_plain_steps_on_skewed_and_two_valued_features() {
    let (x, y) = scattered(900, 2, 5);
    assert_equals_plain_steps(&x.map(|x| (2.0 * x).exp()), &y, 9);
    let flag = x.map_with_location(|_, j, x| if j == 0 { f64::from(x > 0.0) } else { x });
    assert_equals_plain_steps(&flag, &y, 6);
}

#[test]
fn an_exact_polynomial_gets_its_own_order_and_no_higher() {
    let (x, _) = scattered(400, 2, 6);
    let y = Vector::from_fn(400, |i, _| 1e3 + x[(i, 0)].powi(2) * x[(i, 1)]);
    let study = Study { max_order: 9, lambda: 0.01 };
    let findings = study.run(&x, &y, &Split::in_order(400, 20, 25).unwrap()).unwrap();
    assert_eq!(findings.chosen_order, 3);
    assert!(findings.refit.held < 1e-11, "{findings:?}");
}

#[test]
fn simulated_rides_underfit_at_low_orders_and_overfit_at_high_ones() {
    for (count, max_order) in [(500, 5), (1000, 6), (4000, 8)] {
        for seed in 1..=4 {
            let ((x, y), split) = (rides(count, seed), Split::in_order(count, 20, 25).unwrap());
            let findings = Study { max_order, lambda: 0.01 }.run(&x, &y, &split).unwrap();
            assert!((2..max_order).contains(&findings.chosen_order), "{findings:?}");
            assert!(findings.ridge.held < findings.orders[max_order].held);
        }
    }
}
