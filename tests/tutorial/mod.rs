//! The built-in course: right work gets its points, and wrong work does not.

mod hard_coding;
mod rides;
mod right;
mod wrong;

use crate::fixture::{read, repository, run, write};
use serde_json::Value;
use std::path::Path;

/// An exercise's id, and its Rust file.
type Exercise = (&'static str, &'static str);

const BIAS_VARIANCE: Exercise = ("3.1", "bias_variance.rs");
const REGULARIZATION: Exercise = ("3.2", "regularization.rs");
const MODEL_ORDER: Exercise = ("3.3", "model_order.rs");
const CROSS_VALIDATION: Exercise = ("3.4", "cross_validation.rs");
const TAXI: Exercise = ("3.5", "taxi.rs");

fn solution((id, file): Exercise) -> String {
    read(repository().join("solutions").join(id).join(file))
}

/// The solution, with these functions in place of its own.
fn solution_with(exercise: Exercise, functions: &str) -> String {
    grader_runner::overlay(&solution(exercise), functions).unwrap().0
}

/// The visible checks of this code.
fn check(exercise: Exercise, source: &str) -> Vec<Value> {
    check_in(&repository(), exercise, source)
}

fn check_in(course: &Path, (id, file): Exercise, source: &str) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join(file), source);
    let submission = folder.path().to_str().unwrap();
    code_checks(&run(course, &["check", id, "--json", "--submission", submission]).json())
}

/// The visible and hidden checks of each source, graded as one class.
fn grade((id, file): Exercise, sources: &[String]) -> Vec<Vec<Value>> {
    let folder = tempfile::tempdir().unwrap();
    let (class, out) = (folder.path().join("class"), folder.path().join("out"));
    for (student, source) in sources.iter().enumerate() {
        write(class.join(format!("s{student}/{file}")), source);
    }
    let arguments = ["grade", class.to_str().unwrap(), "--out", out.to_str().unwrap(), "--exercise", id];
    run(&repository(), &arguments).exits(0);
    let result = |student| read(out.join(format!("students/s{student}/result.json")));
    (0..sources.len()).map(|student| code_checks(&serde_json::from_str(&result(student)).unwrap())).collect()
}

fn code_checks(report: &Value) -> Vec<Value> {
    let mut checks = report["exercises"][0]["checks"].as_array().unwrap().clone();
    checks.retain(|check| check["kind"] == "snapshot" || check["kind"] == "property");
    assert!(!checks.is_empty(), "{report}");
    checks
}

fn failed(checks: &[Value]) -> Vec<&Value> {
    checks.iter().filter(|check| check["status"] != "passed").collect()
}
