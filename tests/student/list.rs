//! `grader list`.

use super::{CODE, Student, WORKSHEET};

#[test]
fn the_list_follows_the_work_from_the_first_function_to_the_hand_in() {
    let student = Student::with_only(&["3.1"]);
    let list = || student.run(&["list"]).exits(0);
    list().says("not started").says(&format!("Next: `variance_and_bias` in {CODE}"));
    student.solve(CODE);
    student.answer("vanishing_term", "noise");
    list().says("1 failing").says(&format!("Next: `vanishing_term` in {WORKSHEET}"));
    student.solve(WORKSHEET);
    list().says("done").says("Hidden checks").says("grader pack");
}

#[test]
fn an_exercise_that_is_begun_comes_before_one_that_is_not() {
    let student = Student::with_only(&["3.1", "3.3"]);
    student.edit("exercises/3.3/model_order.md", "answer chosen_order\n", "answer chosen_order\n0");
    student.run(&["list"]).exits(0).says("> 3.3").says("Next: `design_matrix`");
}
