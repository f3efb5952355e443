//! What the terminal shows.

use super::{check_file, model_order_with};
use crate::fixture::{Run, grader, read, repository, run};

#[test]
fn the_solution_passes_and_shows_the_tutorials_values() {
    let run = run(&repository(), &["check", "3.3", "--submission", "solutions"]).exits(0);
    assert!(run.stdout.lines().all(|line| line.chars().count() < 80));
    run.says("leave_one_out(x, y, 0) = 5/3").says("leave_one_out(x, y, 1) = 3.1").says("hidden checks");
}

#[test]
fn an_untouched_starter_reads_not_written_yet() {
    let run = run(&repository(), &["check", "3.3"]).exits(1).says("not written yet").says("0 of");
    assert!(!run.stdout.contains("panic"), "{}", run.stdout);
}

#[test]
fn a_known_mistake_is_shown_once_for_each_function_that_has_it() {
    let mistake = read(repository().join("solutions/3.3/mistakes/squared_errors.rs"));
    let run = check_file("model_order.rs", model_order_with(&mistake), &[]).exits(1);
    assert_eq!(run.stdout.matches("Likely mistake").count(), 2, "{}", run.stdout);
    run.says("expected  5/3").says("got       25/9");
}

#[test]
fn what_the_student_printed_is_shown_as_text() {
    let patch = r#"pub fn select_order(_: &[f64], _: &[f64], _: usize) -> usize { println!("\x1b[2Jhello"); 7 }"#;
    let run = check_file("model_order.rs", model_order_with(patch), &[]).says("printed   \\u{1b}[2Jhello");
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn a_panic_inside_nalgebra_points_at_the_students_line() {
    let file = "use nalgebra::{DMatrix, DVector};\n\
        pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {\n\
            x * y\n\
        }\n";
    check_file("model_order.rs", file, &[]).exits(1).says("model_order.rs:3");
}

#[test]
fn colour_appears_only_where_it_is_wanted() {
    let has_colour = |variable: &str| {
        let mut command = grader(&repository());
        command.env_remove("NO_COLOR").env(variable, "1").args(["check", "3.3"]);
        Run::of(&mut command).stdout.contains('\x1b')
    };
    assert!(has_colour("CLICOLOR_FORCE"));
    assert!(!has_colour("NO_COLOR"));
    assert!(!has_colour("UNRELATED"));
}

#[test]
fn a_compile_error_that_no_check_reaches_is_noted_and_costs_nothing() {
    let source = model_order_with("fn main() { let _: u8 = 0.5; }");
    check_file("model_order.rs", source, &[]).exits(0).says("no check needs").says("mismatched types");
}
