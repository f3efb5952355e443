//! Starters, and the mistakes that most students make, written as students write them.

use super::{Exercise, MODEL_ORDER, REGULARIZATION, check, failed, solution_with};
use crate::fixture::{copy_of_course, read, repository, run, write};

/// As many numbers as a student will work through on paper.
const BY_HAND: usize = 12;

const RIDGE_WITHOUT_N: &str = "
pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
    let identity = DMatrix::identity(x.ncols(), x.ncols());
    (x.transpose() * x + lambda * identity).try_inverse().unwrap() * x.transpose() * y
}";

#[test]
fn the_starters_score_nothing() {
    let course = copy_of_course(&repository());
    let report = run(course.path(), &["check", "--json"]).exits(1).json();
    assert_eq!(report["score"], 0.0);
    let exercises = report["exercises"].as_array().unwrap();
    assert_eq!(exercises.len(), 5);
    for check in exercises.iter().flat_map(|exercise| exercise["checks"].as_array().unwrap()) {
        assert_eq!(check["status"], if check["kind"] == "manual" { "waiting" } else { "not_written" }, "{check}");
    }
}

/// Only `subject` loses points, and its first failure names the mistake on a small case.
fn is_named_on_a_small_case(exercise: Exercise, subject: &str, function: &str, mistake: &str) {
    let checks = check(exercise, &solution_with(exercise, function));
    let failures = failed(&checks);
    assert!(failures.iter().all(|check| check["subject"] == subject), "{failures:#?}");
    assert_eq!(failures[0]["mistake"], mistake, "{failures:#?}");
    let inputs = failures[0]["evidence"]["inputs"].as_array().unwrap();
    let values = inputs.iter().map(|input| input[1].as_str().unwrap());
    let numbers: Vec<&str> = values
        .flat_map(|value| value.split(|c: char| !c.is_ascii_digit() && c != '.'))
        .filter(|number| !number.is_empty())
        .collect();
    assert!((1..=BY_HAND).contains(&numbers.len()), "{inputs:?}");
    assert!(numbers.iter().all(|number| number.len() <= "0.25".len()), "{inputs:?}");
}

#[test]
fn ridge_without_n_is_named_on_a_small_case() {
    is_named_on_a_small_case(REGULARIZATION, "ridge", RIDGE_WITHOUT_N, "λ is not multiplied by N");
}

#[test]
fn signum_in_the_l1_step_is_named_on_a_small_case() {
    let function = "
        pub fn l1_step(theta: &DVector<f64>, g: &DVector<f64>, eta: f64, lambda: f64) -> DVector<f64> {
            theta - eta * g - eta * lambda * theta.map(f64::signum)
        }";
    is_named_on_a_small_case(REGULARIZATION, "l1_step", function, "sign(0) is not 0");
}

#[test]
fn squared_error_in_leave_one_out_is_named_on_a_small_case() {
    let function = "
        pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
            let mut total = 0.0;
            for i in 0..x.len() {
                let (mut xs, mut ys) = (x.to_vec(), y.to_vec());
                let (held_x, held_y) = (xs.remove(i), ys.remove(i));
                total += holdout_error(&xs, &ys, &[held_x], &[held_y], order).powi(2);
            }
            total / x.len() as f64
        }";
    is_named_on_a_small_case(MODEL_ORDER, "leave_one_out", function, "The errors are squared");
}

#[test]
fn the_same_work_gets_the_same_result_on_every_run() {
    // The comment keeps a stored result from answering for the later runs.
    let source = |run| format!("{}// {run}\n", solution_with(REGULARIZATION, RIDGE_WITHOUT_N));
    let first = check(REGULARIZATION, &source(0));
    assert!(!failed(&first).is_empty());
    for run in [0, 1, 2] {
        assert_eq!(check(REGULARIZATION, &source(run)), first);
    }
}

#[test]
fn the_readme_shows_real_output() {
    let readme = read(repository().join("README.md"));
    let shown = readme.split_once("$ grader check 3.2\n").unwrap().1.split_once("```").unwrap().0;
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &["init", "."]).exits(0);
    write(folder.path().join("exercises/3.2/regularization.rs"), solution_with(REGULARIZATION, RIDGE_WITHOUT_N));
    run(folder.path(), &["check", "3.2"]).exits(1).says(shown);
}
