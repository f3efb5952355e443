//! `new` and `derive`.

use super::{SOLUTION, SPEC, Scaffold};
use crate::fixture::{read, write};

const STARTER: &str = "exercises/1/means.rs";

#[test]
fn a_new_exercise_verifies_as_it_is() {
    let course = Scaffold::new();
    course.run(&["verify"]).exits(0);
    assert!(read(course.path(STARTER)).contains("todo!()"));
    assert!(!read(course.path("exercises/1/means.md")).contains("7/3"));
}

#[test]
fn new_replaces_nothing_and_stays_inside_the_course() {
    let course = Scaffold::new();
    course.run(&["new", "1", "other"]).exits(2).says("exists already");
    course.run(&["new", "2", "means"]).exits(2).says("called `means` already");
    course.run(&["new", "../2", "other"]).exits(2).says("cannot be an id");
}

#[test]
fn a_changed_snapshot_is_a_difference_to_accept() {
    let course = Scaffold::new().edit(SOLUTION, "x.len() as f64", "2.0");
    course.run(&["derive"]).exits(1).says("- average([1, 2, 6]) => 3.0").says("+ average([1, 2, 6]) => 4.5");
    course.run(&["derive", "--accept"]).exits(0);
    course.run(&["derive"]).exits(0).says("current");
}

#[test]
fn an_untouched_starter_is_renewed_and_work_is_kept() {
    let course = Scaffold::new().edit(SOLUTION, "The mean", "The average");
    course.run(&["derive"]).exits(0);
    assert!(read(course.path(STARTER)).contains("The average"));
    let course = course.edit(STARTER, "todo!()", "42.0");
    course.run(&["derive", "--accept"]).exits(1).says("--overwrite");
    assert!(read(course.path(STARTER)).contains("42.0"));
    course.run(&["derive", "--overwrite"]).exits(0);
    assert!(read(course.path(STARTER)).contains("todo!()"));
}

#[test]
fn a_spec_as_people_save_it_gives_the_clean_result() {
    let course = Scaffold::new();
    let check = || course.run(&["check", "--submission", "solutions", "--json"]).exits(0).json();
    let clean = check();
    let spec = read(course.path(SPEC)).replace("points = 1", "points = 1.0") + "[limits]\ncpu_seconds = 2\n";
    write(course.path(SPEC), format!("\u{feff}{}", spec.replace('\n', "\r\n")));
    assert_eq!(check(), clean);
}
