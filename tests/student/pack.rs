//! `grader pack`.

use super::{CODE, Student, WORKSHEET};
use crate::fixture::write;

fn names_in_zip(student: &Student) -> Vec<String> {
    let entries = grader_submission::Entry::list_zip(&student.path("submission.zip")).unwrap();
    entries.into_iter().map(|entry| entry.path).collect()
}

#[test]
fn the_zip_holds_just_the_work_and_scores_as_the_folder_does() {
    let student = Student::new();
    student.solve(CODE);
    student.answer("vanishing_term", "noise");
    write(student.path("exercises/3.1/diary.txt"), "private");
    let said = student.run(&["pack", "3.1"]).exits(0).says("failing      vanishing_term").stdout;
    let unanswered = said.split_once("unanswered").unwrap().1;
    assert!(unanswered.contains("identity_proof") && !unanswered.contains("vanishing_term"), "{said}");
    assert_eq!(names_in_zip(&student), ["3.1/bias_variance.rs", "3.1/bias_variance.md"]);
    let of_zip = student.run(&["check", "3.1", "--json", "--allow-unisolated", "--submission", "submission.zip"]);
    assert_eq!(of_zip.json(), student.run(&["check", "3.1", "--json"]).json());
}

#[test]
fn an_earlier_zip_is_kept_only_if_it_differs() {
    let student = Student::with_only(&["3.1"]);
    student.solve(CODE);
    student.run(&["pack"]).exits(0);
    student.run(&["pack"]).exits(0);
    let first = std::fs::read(student.path("submission.zip")).unwrap();
    student.solve(WORKSHEET);
    student.run(&["pack"]).exits(0).says("Everything is answered");
    assert_eq!(student.backups(), [first]);
}

#[test]
fn two_versions_of_a_file_are_put_to_the_student() {
    let student = Student::new();
    write(student.path(CODE), "fn one() {}");
    write(student.path("exercises/3.1/bias_variance (2).rs"), "fn two() {}");
    student.run(&["pack"]).exits(2).says("bias_variance (2).rs");
    assert!(!student.path("submission.zip").exists());
}

#[test]
fn the_zip_cannot_land_on_the_work_or_among_it() {
    let student = Student::new();
    student.run(&["pack", "--out", CODE]).exits(2).says(".zip");
    student.run(&["pack", "--out", "exercises/mine.zip"]).exits(2).says("second copy");
}
