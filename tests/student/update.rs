//! `grader update`.

use super::{CODE, Student, WORKSHEET};
use crate::fixture::{Run, repository, write};
use std::io::Write;

const STARTER: &str = "grader-config/starters/3.1/bias_variance.rs";
const BLANK: &str = "grader-config/starters/3.1/bias_variance.md";

fn update(student: &Student, handout: &Student) -> Run {
    student.run(&["update", handout.root().to_str().unwrap()])
}

#[test]
fn fixes_and_new_exercises_arrive_and_the_work_stays() {
    let student = Student::with_only(&["3.1"]);
    student.edit(CODE, "todo!()", "(1.0, 2.0) // mine");
    student.answer("vanishing_term", "variance");
    let before = [WORKSHEET, CODE].map(|file| student.read(file).into_bytes());
    let handout = Student::new();
    handout.edit(STARTER, "pub fn variance_and_bias", "/// A clarification.\npub fn variance_and_bias");
    handout.edit(BLANK, "```answer vanishing_term", "A correction.\n\n```answer vanishing_term");
    write(handout.path(CODE), "// somebody else's work");

    update(&student, &handout).exits(0).says("merged").says(": new");
    assert_eq!(student.read(CODE), handout.read(STARTER).replacen("todo!()", "(1.0, 2.0) // mine", 1));
    assert!(student.read(WORKSHEET).contains("A correction.\n\n```answer vanishing_term\nvariance\n```"));
    assert_eq!(student.backups(), before);
    for file in ["exercises/3.5/taxi.rs", "exercises/Cargo.toml", STARTER] {
        assert_eq!(student.read(file), handout.read(file), "{file}");
    }
    update(&student, &handout).exits(0).says("up to date");
}

#[test]
fn a_zipped_handout_of_one_week_leaves_the_other_exercises() {
    let student = Student::with_only(&["3.1"]);
    student.solve(CODE);
    let handout = Student::with_only(&["3.2"]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(student.path("week2.zip")).unwrap());
    for entry in walkdir::WalkDir::new(handout.root()).into_iter().flatten().filter(|entry| entry.file_type().is_file())
    {
        let name = format!("week 2/{}", entry.path().strip_prefix(handout.root()).unwrap().display());
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&std::fs::read(entry.path()).unwrap()).unwrap();
    }
    zip.finish().unwrap();

    student.run(&["update", "week2.zip"]).exits(0).says("exercises/3.2/regularization.rs");
    assert_eq!(student.read(CODE), super::solution(CODE));
    let manifest = student.read("exercises/Cargo.toml");
    assert!(manifest.contains("bias_variance") && manifest.contains("regularization"));
}

#[test]
fn a_file_that_is_not_utf_8_is_left_as_it_is() {
    let student = Student::new();
    let work = [student.read(WORKSHEET).as_bytes(), b"\xf9\xec\xe5\xed"].concat();
    write(student.path(WORKSHEET), &work);
    let handout = Student::new();
    handout.edit(BLANK, "# ", "# Corrected ");
    update(&student, &handout).exits(0).says("is left as it is");
    assert_eq!(std::fs::read(student.path(WORKSHEET)).unwrap(), work);
}

#[test]
fn the_built_in_course_repairs_a_damaged_one() {
    let student = Student::new();
    student.solve(CODE);
    let spec = student.read("grader-config/3.1.toml");
    write(student.path("grader-config/3.1.toml"), "damaged");
    student.run(&["update"]).exits(0).says("updated");
    assert_eq!((student.read("grader-config/3.1.toml"), student.read(CODE)), (spec, super::solution(CODE)));
}

#[test]
fn anything_but_a_sound_handout_of_this_course_is_refused() {
    let student = Student::with_only(&["3.1"]);
    student.run(&["update", "."]).exits(2).says("the course you are in");
    student.run(&["update", "exercises"]).exits(2).says("not a handout");
    student.run(&["update", CODE]).exits(2).says("as a folder or a zip");
    student.run(&["update", repository().to_str().unwrap()]).exits(2).says("instructor's course");

    let other = Student::with_only(&["3.2"]);
    other.edit("grader-config/course.toml", "title = \"", "title = \"Not ");
    update(&student, &other).exits(2).says("another course");
    std::fs::remove_file(other.path("grader-config/recordings/3.2.bin")).unwrap();
    update(&student, &other).exits(2).says("nothing was changed");
    assert!(!student.path("exercises/3.2").exists());
}
