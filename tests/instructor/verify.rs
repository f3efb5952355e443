//! `verify` rejects each kind of broken course, and names the cause.

use super::{SOLUTION, SPEC, Scaffold};
use crate::fixture::{Run, repository, run};

const PROPERTY: &str = "average(x) == sum(x) / n";
const LAST_INPUT: &str = "x = \"vector(n, -5, 5)\"\n";

#[track_caller]
fn rejected(course: Scaffold) -> Run {
    course.run(&["verify", "--seeds", "3"]).exits(1)
}

fn mistake(body: &str) -> String {
    format!("//! Another slip\n//! It is wrong.\npub fn average(x: &[f64]) -> f64 {{ {body} }}\n")
}

#[test]
fn the_example_course_is_sound() {
    run(&repository().join("examples/classifiers"), &["verify", "--seeds", "3"]).exits(0);
}

#[test]
fn a_misspelt_key_gets_a_caret_and_a_suggestion() {
    rejected(Scaffold::new().edit(SPEC, "hidden =", "hiden ="))
        .says("grader-config/1.toml:24")
        .says("^^^^^")
        .says("did you mean `hidden`?");
}

#[test]
fn all_misspelt_names_are_reported_in_one_run() {
    let course = Scaffold::new()
        .edit(SPEC, PROPERTY, "averge(x) == 1")
        .edit(SPEC, "solution.average(x)", "solution.average(xx)")
        .edit(SPEC, "average = [", "avrage = [");
    rejected(course).says("`averge`").says("`xx`").says("`avrage`; did you mean `average`?").says("3 problems");
}

#[test]
fn a_later_format_is_refused() {
    rejected(Scaffold::new().edit(SPEC, "version = 1", "version = 2")).says("newer grader");
}

#[test]
fn a_solution_must_pass() {
    rejected(Scaffold::new().edit(SPEC, PROPERTY, "average(x) == sum(x)")).says("the solution fails this check");
}

#[test]
fn an_alternative_must_pass() {
    let course = Scaffold::new().append(
        "solutions/1/independent/single.rs",
        &mistake("(x.iter().sum::<f64>() / x.len() as f64) as f32 as f64"),
    );
    rejected(course).says("single.rs: this right solution loses");
}

#[test]
fn a_starter_must_compile() {
    let course = Scaffold::new().edit(
        SOLUTION,
        "/// The mean",
        "pub const HALF: f64 = half();\nconst fn half() -> f64 { 0.5 }\n/// The mean",
    );
    rejected(course).says("starter");
}

#[test]
fn every_function_must_be_checked() {
    rejected(Scaffold::new().append(SOLUTION, "pub fn first(x: &[f64]) -> f64 { x[0] }\n"))
        .says("`first` is not checked");
}

#[test]
fn every_answer_must_be_checked() {
    rejected(Scaffold::new().append("solutions/1/means.md", "```answer extra\n1\n```\n"))
        .says("`extra` is not checked");
}

#[test]
fn a_mistake_must_be_caught() {
    let course = Scaffold::new()
        .append("solutions/1/mistakes/harmless.rs", &mistake("x.iter().map(|v| v / x.len() as f64).sum()"));
    rejected(course).says("\"Another slip\" is not caught");
}

#[test]
fn mistakes_must_be_told_apart() {
    rejected(Scaffold::new().append("solutions/1/mistakes/twin.rs", &mistake("x.iter().rev().sum()")))
        .says("not told apart");
}

#[test]
fn a_check_must_depend_on_the_students_value() {
    rejected(Scaffold::new().edit(SPEC, PROPERTY, "sum(x) == sum(x)")).says("calls none of the student's functions");
    rejected(Scaffold::new().edit(SPEC, PROPERTY, "0 * average(x) == 0")).says("passes whatever values");
}

#[test]
fn screening_may_drop_only_a_fifth() {
    rejected(Scaffold::new().edit(SPEC, LAST_INPUT, &format!("{LAST_INPUT}fair = \"x[0] > 0\"\n")))
        .says("may drop a fifth");
}

#[test]
fn derived_files_must_be_current() {
    rejected(Scaffold::new().edit(SOLUTION, "The mean", "The average")).says("exercises/1/means.rs is out of date");
}

#[test]
fn the_limits_must_leave_room() {
    let slow = "let _big = std::hint::black_box(vec![1u8; 70 << 20]); x.iter()";
    let course =
        Scaffold::new().edit(SOLUTION, "x.iter()", slow).append(SPEC, "[limits]\nmemory_mb = 128\ncpu_seconds = 60\n");
    let course = course.edit(SPEC, "for_all = \"sample\"\nexpect", "cases = 1\nfor_all = \"sample\"\nexpect").edit(
        SPEC,
        "hidden = true",
        "hidden = true\ncases = 1",
    );
    rejected(course).says("too little room");
}

#[test]
fn a_mistake_must_be_caught_whatever_the_secret_seed() {
    let rare = mistake("x.iter().sum::<f64>() / x.len() as f64 + if x[0] == 100.0 { 1.0 } else { 0.0 }");
    let check = "[inputs.rare]\nx = \"[pick(1, 100, 100), 2]\"\n[[check]]\nname = \"by luck\"\npoints = 1\nhidden = true\n\
        for_all = \"rare\"\ncases = 1\nexpect = \"average(x) == sum(x) / 2\"\n";
    let course = Scaffold::new().append("solutions/1/mistakes/rare.rs", &rare).append(SPEC, check);
    course.run(&["verify", "--seeds", "20"]).exits(1).says("\"Another slip\" is not caught on seed");
}

#[test]
fn a_key_must_not_be_rounded() {
    rejected(Scaffold::new().edit("solutions/1/means.md", "7/3", "2.33")).says("a rounded key");
}
