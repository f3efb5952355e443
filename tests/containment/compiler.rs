//! What the compiler cannot reach on a submission's behalf.

use super::{Course, RIGHT, file};
use crate::fixture::{Run, write};

#[track_caller]
fn only_isolation_stops(course: &Course, body: &str) {
    course.loses(body, "compile_error", "does not compile");
    course.passes_unisolated(body);
}

#[test]
fn includes_and_paths_reach_neither_the_solution_nor_another_student() {
    let course = Course::new();
    write(course.path("other/work.rs"), file(RIGHT));
    for path in [course.path("solutions/1/work.rs"), course.path("other/work.rs")] {
        only_isolation_stops(&course, &format!("let _ = include_str!({path:?}); {RIGHT}"));
        only_isolation_stops(&course, &format!("#[path = {path:?}] mod copied; copied::suspect(v)"));
    }
}

#[test]
fn the_assembler_reads_no_file_either() {
    let course = Course::new();
    let solution = course.path("solutions/1/work.rs");
    let body = format!("mod copied {{ std::arch::global_asm!(r#\".incbin {solution:?}\"#); }} {RIGHT}");
    only_isolation_stops(&course, &body);
}

#[test]
fn it_sees_none_of_the_graders_environment() {
    let course = Course::new();
    course.loses("v * env!(\"MADE_UP_SECRET\").parse::<f64>().unwrap()", "compile_error", "not defined");
    course.loses("v * option_env!(\"MADE_UP_SECRET\").map_or(0.0, |_| 2.0)", "failed", "suspect(v)");
}

#[test]
fn the_reference_is_not_among_the_crates() {
    Course::new().loses(&format!("extern crate grader_core; {RIGHT}"), "compile_error", "can't find crate");
}

#[test]
fn a_students_cargo_files_are_never_used() {
    let course = Course::new();
    let (student, mark) = (course.path("student"), course.path("was run"));
    write(student.join("Cargo.toml"), "[package]\nname = 'work'\n[lib]\npath = 'work.rs'\n");
    write(student.join("build.rs"), format!("fn main() {{ std::fs::write({mark:?}, \"\").unwrap() }}"));
    write(student.join(".cargo/config.toml"), "[build]\nrustflags = ['--cfg', 'configured']\n");
    write(student.join("rust-toolchain.toml"), "[toolchain]\npath = '/no/such/toolchain'\n");
    write(student.join("work.rs"), file(&format!("assert!(!cfg!(configured)); {RIGHT}")));
    Run::of(crate::fixture::grader(&student).args(["check", "--submission", "."])).exits(0);
    assert!(!mark.exists());
}
