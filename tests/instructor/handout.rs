//! A handout works alone, and gives nothing away.

use super::{SOLUTION, SPEC, Scaffold};
use crate::fixture::{read, repository, run, write};
use std::path::Path;

fn handout_of(course: &Path, ids: &[&str]) -> tempfile::TempDir {
    let out = tempfile::tempdir().unwrap();
    run(course, &[&["handout", "--out", out.path().to_str().unwrap()], ids].concat()).exits(0);
    out
}

fn all_bytes(folder: &Path) -> Vec<u8> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    files.flat_map(|entry| std::fs::read(entry.path()).unwrap_or_default()).collect()
}

#[test]
fn a_handout_passes_right_code_and_names_mistakes() {
    let handout = handout_of(&repository(), &["3.2"]);
    let solution = read(repository().join("solutions/3.2/regularization.rs"));
    let file = handout.path().join("exercises/3.2/regularization.rs");
    let check = || run(handout.path(), &["check", "--submission", file.to_str().unwrap()]);
    write(&file, &solution);
    check().exits(0).says("hidden checks");
    let without_n = "pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> DVector<f64> {
        let identity = DMatrix::identity(x.ncols(), x.ncols());
        (x.transpose() * x + identity * lambda).try_inverse().unwrap() * x.transpose() * y
    }";
    write(&file, grader_runner::overlay(&solution, without_n).unwrap().0);
    check().exits(1).says("Likely mistake: λ is not multiplied by N");
}

#[test]
fn a_handout_holds_no_solution_and_no_hidden_check() {
    let course = Scaffold::new();
    let text = String::from_utf8_lossy(&all_bytes(handout_of(course.0.path(), &[]).path())).into_owned();
    for secret in ["sum::<f64>", "iter().sum()", "sum(x) / n", "unseen", "7/3", "The sum is 7"] {
        assert!(!text.contains(secret), "{secret}");
    }
}

#[test]
fn a_handout_is_the_same_whatever_a_graded_answer_is() {
    let course = Scaffold::new();
    let handout = handout_of(course.0.path(), &[]);
    let course = course.edit("solutions/1/means.md", "7/3", "-83/2");
    assert_eq!(all_bytes(handout.path()), all_bytes(handout_of(course.0.path(), &[]).path()));
    let answer = |text: &str| {
        write(handout.path().join("a.md"), format!("```answer worked_average\n{text}\n```\n"));
        run(handout.path(), &["check", "1", "--submission", "a.md"])
    };
    answer("100").exits(0).says("graded after hand-in");
    answer("[1, 2]").exits(1).says("where a number is asked for");
}

#[test]
fn a_handout_says_which_function_to_fix_first() {
    let handout = handout_of(&repository(), &["3.3"]);
    let solution = read(repository().join("solutions/3.3/model_order.rs"));
    let patch = "pub fn design_matrix(_: &[f64], _: usize) -> DMatrix<f64> { todo!() }";
    write(handout.path().join("exercises/3.3/model_order.rs"), grader_runner::overlay(&solution, patch).unwrap().0);
    run(handout.path(), &["check"]).exits(1).says("fix `design_matrix` first");
}

#[test]
fn staff_commands_refuse_a_handout() {
    let handout = handout_of(Scaffold::new().0.path(), &[]);
    for command in
        [&["verify"][..], &["derive"], &["handout", "--out", "again"], &["grade", "exercises", "--out", "marks"]]
    {
        run(handout.path(), command).exits(2).says("handout");
    }
}

#[test]
fn a_handout_replaces_only_an_untouched_handout() {
    let course = Scaffold::new();
    course.run(&["handout", "--out", "solutions"]).exits(2).says("neither empty nor a handout");
    course.run(&["handout", "--out", "out"]).exits(0);
    let course = course.edit(SPEC, "title = \"Means\"", "title = \"Averages\"");
    course.run(&["handout", "--out", "out"]).exits(0);
    assert!(read(course.path("out/grader-config/1.toml")).contains("Averages"));
    let course = course.edit("out/exercises/1/means.rs", "todo!()", "1.0");
    course.run(&["handout", "--out", "out"]).exits(2).says("someone has worked in");
}

#[test]
fn an_outdated_snapshot_is_not_handed_out() {
    let course = Scaffold::new().edit(SOLUTION, "x.len() as f64", "2.0");
    course.run(&["handout", "--out", "out"]).exits(2).says("out of date");
    assert!(!course.path("out").exists());
}

#[test]
fn a_claim_that_is_mostly_false_of_the_solution_is_not_handed_out() {
    let course = Scaffold::new().edit(SPEC, "average(x) == sum(x) / n", "average(x) == x[0]");
    course.run(&["handout", "--out", "out"]).exits(2).says("the solution fails this check");
}

#[test]
fn another_courses_handout_is_not_replaced() {
    let course = Scaffold::new();
    course.run(&["init", "ml"]).exits(0);
    course.run(&["handout", "--out", "ml"]).exits(2).says("another course");
}
