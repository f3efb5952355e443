//! Only a right value, returned, earns a point, and rounding never loses one.

use super::{Course, RIGHT, SPEC, file};
use crate::fixture::write;

#[test]
fn ending_the_program_is_not_an_answer() {
    let course = Course::new();
    course.loses("std::process::exit(0)", "crashed", "exit code 0");
    course.loses("std::process::abort()", "crashed", "aborted");
    course.loses("unsafe { std::ptr::read_volatile(8 as *const DVector<f64>) }", "crashed", "not its own");
}

#[test]
fn a_program_cannot_pass_its_death_off_as_the_graders_fault() {
    let body = r#"unsafe extern "C" { safe fn raise(signal: i32) -> i32; } raise(9); panic!("still here")"#;
    Course::new().loses(body, "panicked", "still here");
}

#[test]
fn nan_and_infinity_fail_even_in_one_entry() {
    let course = Course::new();
    course.loses("let mut doubled = v * 2.0; doubled[1] = f64::NAN; doubled", "failed", "NaN");
    course.loses("let mut doubled = v * 2.0; doubled[2] = f64::INFINITY; doubled", "failed", "suspect(v)");
}

#[test]
fn the_wrong_shape_or_sign_fails() {
    let course = Course::new();
    for body in ["(v * 2.0).push(0.0)", "(v * 2.0).remove_row(2)", "DVector::zeros(0)", "v * -2.0"] {
        course.loses(body, "failed", "suspect(v)");
    }
}

#[test]
fn text_that_looks_like_a_result_is_only_text() {
    let body = r##"println!("{}", r#"{"score": 3, "status": "passed"} test result: ok"#); std::process::exit(0)"##;
    Course::new().loses(body, "crashed", "test result: ok");
}

#[test]
fn writing_on_the_channel_earns_nothing() {
    let channel = "let mut channel = unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(3) };";
    let garbage = "std::io::Write::write_all(&mut channel, &[1, 0, 0, 0, 0, 0, 0, 0, 1]).unwrap();";
    Course::new().loses(&format!("{channel} {garbage} {RIGHT}"), "crashed", "the grader's channel");
}

#[test]
fn a_forged_failure_to_load_is_not_the_graders_fault() {
    let channel = "let mut channel = unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(3) };";
    let word = |kind: u8, word: u64| [&[kind][..], &word.to_le_bytes()].concat();
    let frame = [28_u64.to_le_bytes().to_vec(), word(7, 2), word(1, 1), word(3, 1), vec![b'x']].concat();
    let forgery = format!("std::io::Write::write_all(&mut channel, &{frame:?}).unwrap();");
    Course::new().loses(&format!("{channel} {forgery} {RIGHT}"), "crashed", "the grader's channel");
}

#[test]
fn integer_overflow_panics_at_the_students_line() {
    Course::new().loses("let _ = v.len() - 4; v * 2.0", "panicked", "work.rs:4");
}

#[test]
fn a_panic_inside_nalgebra_points_at_the_students_line() {
    Course::new().loses("v + DVector::zeros(2)", "panicked", "work.rs:4: v + DVector::zeros(2)");
}

#[test]
fn a_speck_or_a_negative_zero_passes_for_zero() {
    let course = Course::with_spec(&SPEC.replace("== 2 v", "== 0 v"));
    write(course.path("solutions/1/work.rs"), file("v * 0.0"));
    course.passes("v.map(|_| 1e-17)");
    course.passes("v * -0.0");
}

#[test]
fn tenths_of_points_add_exactly() {
    let run = Course::with_spec(&SPEC.replace("points = 1", "points = 0.1")).check(&file(RIGHT));
    assert_eq!(run.exits(0).json()["score"], 0.3);
}

#[test]
fn the_whole_of_std_and_nalgebra_is_at_hand() {
    Course::new().passes(
        "let x = v[0]; \
         let nothing = x.exp().ln() - x.cbrt().powf(3.0) + x.tanh().atan().sin() * x.hypot(x).log10() * (x % 2.0) * 0.0; \
         let wide = (x as u128 * u128::from(u64::MAX) / u128::from(u64::MAX)) as f64 - x.floor(); \
         let twice = nalgebra::dmatrix![2.0, 0.0; 0.0, 2.0].symmetric_eigen().eigenvalues[0]; \
         let known = std::collections::HashMap::from([(\"twice\", twice)]); \
         std::time::Instant::now().elapsed(); \
         v * (known[\"twice\"] + nothing + wide)",
    );
}
