//! `grader doctor` says what works, and what to do about the rest.

use super::{Course, LEVELS};
use crate::fixture::{Run, grader, run, write};

#[test]
fn a_sound_machine_gets_a_line_for_each_part() {
    let report = run(Course::new().root(), &["doctor"]).exits(0);
    report.says("✓ Toolchain").says("✓ Cache").says("✓ Isolation").says("✓ Trial");
}

#[test]
fn each_level_of_isolation_is_reported_as_itself() {
    let course = Course::new();
    for level in LEVELS.iter().chain(&["none"]) {
        let report = Run::of(grader(course.root()).args(["doctor", "--json"]).env("GRADER_ISOLATION", level));
        assert_eq!(report.exits(0).json()["isolation"], *level);
    }
    Run::of(grader(course.root()).arg("doctor").env("GRADER_ISOLATION", "none")).says("Unset GRADER_ISOLATION");
}

#[test]
fn a_missing_compiler_hides_nothing_else() {
    let course = Course::new();
    let report = Run::of(grader(course.root()).arg("doctor").env("PATH", course.root())).exits(1);
    report.says("✗ Toolchain").says("rustup").says("✓ Cache").says("✓ Isolation");
}

#[test]
fn a_cache_that_cannot_be_written_is_named() {
    let course = Course::new();
    write(course.path("a file"), "");
    let report = Run::of(grader(course.root()).arg("doctor").env("GRADER_CACHE_DIR", course.path("a file"))).exits(1);
    report.says("✗ Cache").says("GRADER_CACHE_DIR").says("✓ Toolchain");
}
