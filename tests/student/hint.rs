//! `grader hint`.

use super::{CODE, Student, WORKSHEET};
use crate::fixture::write;

#[test]
fn each_request_adds_one_hint_until_there_are_no_more() {
    let student = Student::new();
    let hints = || student.run(&["hint", "3.1"]).exits(0).says("`variance_and_bias`").stdout;
    let shown: Vec<usize> = (0..6).map(|_| hints().matches("  Hint ").count()).collect();
    assert_eq!(shown[..2], [1, 2]);
    assert_eq!(shown[4], shown[5]);

    write(student.path(".grader/hints.json"), "{ damaged");
    assert_eq!(hints().matches("  Hint ").count(), 1);
}

#[test]
fn the_hint_is_for_what_is_wrong_before_what_is_not_written() {
    let student = Student::with_only(&["3.1"]);
    student.answer("vanishing_term", "noise");
    student.run(&["hint"]).exits(0).says("`vanishing_term`");
    student.run(&["hint", "3.1", "decompose"]).exits(0).says("`decompose`").says("Hint 1");
    student.run(&["hint", "3.1", "compose"]).exits(2).says("decompose");
    student.solve(CODE);
    student.solve(WORKSHEET);
    student.run(&["hint", "3.1"]).exits(0).says("Nothing fails");
}
