//! Right solutions, by any method.

use super::{Exercise, MODEL_ORDER, REGULARIZATION, failed, grade, solution_with};
use crate::fixture::{repository, run};

#[test]
fn the_solutions_pass_and_show_the_tutorials_leave_one_out_errors() {
    let checked = run(&repository(), &["check", "3.3", "--submission", "solutions"]).exits(0);
    let line = |call| checked.stdout.lines().find(|line| line.contains(call)).unwrap();
    assert!(line("leave_one_out(x, y, 0)").contains("5/3"), "{checked:?}");
    assert!(line("leave_one_out(x, y, 1)").contains("3.1"), "{checked:?}");
}

#[test]
fn the_course_is_sound() {
    run(&repository(), &["verify", "--seeds", "2"]).exits(0);
}

/// `function` holds SOLVE, where it solves the symmetric system `a θ = b`.
fn every_method_passes(exercise: Exercise, function: &str) {
    let methods = [
        "a.try_inverse().unwrap() * b",
        "a.cholesky().unwrap().solve(&b)",
        "a.lu().solve(&b).unwrap()",
        "a.qr().solve(&b).unwrap()",
        "a.svd(true, true).solve(&b, 1e-6).unwrap()",
    ];
    let sources = methods.map(|method| solution_with(exercise, &function.replace("SOLVE", method)));
    for (method, checks) in methods.iter().zip(grade(exercise, &sources)) {
        assert!(failed(&checks).is_empty(), "{method}: {:#?}", failed(&checks));
    }
}

#[test]
fn ridge_passes_by_inverse_cholesky_lu_qr_and_svd() {
    every_method_passes(
        REGULARIZATION,
        "fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
            let (a, b) = (x.transpose() * x + DMatrix::from_diagonal(penalties), x.transpose() * y);
            SOLVE
        }",
    );
}

#[test]
fn least_squares_passes_by_inverse_cholesky_lu_qr_and_svd() {
    every_method_passes(
        MODEL_ORDER,
        "pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
            let (a, b) = (x.transpose() * x, x.transpose() * y);
            SOLVE
        }",
    );
}
