//! Finding the course, the exercise and the files.

use super::{check_file, model_order_with};
use crate::fixture::{copy_of_course, read, repository, run, write};

#[test]
fn an_unknown_id_lists_the_real_ones() {
    run(&repository(), &["check", "9.9"]).exits(2).says("3.3  Choosing the model order");
}

#[test]
fn the_course_is_found_upwards_or_by_its_option() {
    let elsewhere = tempfile::tempdir().unwrap();
    run(elsewhere.path(), &["check", "3.3"]).exits(2).says("grader init");
    run(elsewhere.path(), &["check", "3.3", "--course", repository().to_str().unwrap()]).exits(1);
    run(&repository().join("exercises/3.3"), &["check", "model_order"]).exits(1);
}

#[test]
fn a_submission_that_is_not_there_is_bad_input() {
    run(&repository(), &["check", "3.3", "--submission", "nowhere"]).exits(2).says("nowhere");
}

#[test]
fn one_file_is_checked_alone_whatever_its_name() {
    check_file("attempt.rs", model_order_with(""), &[]).exits(0).says("model_order.md was not given");
}

#[test]
fn source_from_a_word_processor_passes() {
    let file = model_order_with("").replace("    ", "\u{a0}\u{a0}").replace("(\"", "(“").replace("\")", "”)");
    check_file("model_order.rs", file, &[]).exits(0);
}

#[test]
fn another_version_of_rust_is_pointed_out() {
    let course = copy_of_course(&repository().join("examples/classifiers"));
    let settings = course.path().join("grader-config/course.toml");
    write(&settings, read(&settings) + "rust = \"1.2\"\n");
    run(course.path(), &["check", "1"]).says("Rust 1.2");
}
