//! `grader check`, as a student uses it.

mod blame;
mod output;
mod usage;
mod worksheets;

use crate::fixture::{Run, read, repository, run, write};
use serde_json::Value;

/// The solution of 3.3, with these functions in place of its own.
fn model_order_with(patch: &str) -> String {
    grader_runner::overlay(&read(repository().join("solutions/3.3/model_order.rs")), patch).unwrap().0
}

/// Checks one file as exercise 3.3.
fn check_file(name: &str, contents: impl AsRef<[u8]>, more: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    write(&file, contents);
    run(&repository(), &[&["check", "3.3", "--submission", file.to_str().unwrap()], more].concat())
}

fn checks(run: &Run) -> Vec<Value> {
    run.json()["exercises"][0]["checks"].as_array().unwrap().clone()
}

/// The subjects that lost points, each once.
fn losers(run: &Run) -> Vec<String> {
    let lost = checks(run).into_iter().filter(|check| check["score"] == 0.0);
    let mut subjects: Vec<String> = lost.map(|check| check["subject"].as_str().unwrap().into()).collect();
    subjects.dedup();
    subjects
}
