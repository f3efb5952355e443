//! `grader init`, completions and help.

use super::{CODE, Student};
use crate::fixture::{read, repository, run, write};

#[test]
fn a_new_course_has_the_repository_s_starters_and_no_solutions() {
    let student = Student::new();
    for file in [CODE, "exercises/3.3/model_order.md", "exercises/Cargo.toml"] {
        assert_eq!(student.read(file), read(repository().join(file)), "{file}: run .ci/embed");
    }
    assert!(student.read("Cargo.toml").contains("exercises"));
    assert!(!student.path("solutions").exists());
}

#[test]
fn a_second_init_changes_nothing() {
    let student = Student::new();
    write(student.path(CODE), "// mine");
    student.run(&["init", "."]).exits(2).says("already holds a course");
    assert_eq!(student.read(CODE), "// mine");
}

#[test]
fn a_folder_with_files_is_refused_but_one_with_only_git_s_is_not() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("used/Cargo.toml"), "mine");
    run(folder.path(), &["init", "used"]).exits(2).says("not empty");
    run(folder.path(), &["init", "used/Cargo.toml"]).exits(2).says("as a folder");
    assert_eq!(read(folder.path().join("used/Cargo.toml")), "mine");

    write(folder.path().join("my course/.gitignore"), "mine");
    run(folder.path(), &["init", "my course"]).exits(0).says("cd 'my course'");
    assert_eq!(read(folder.path().join("my course/.gitignore")), "mine");
}

#[test]
fn each_command_has_examples_and_completions() {
    let scripts = ["bash", "zsh", "fish"].map(|shell| run(&repository(), &["completions", shell]).exits(0).stdout);
    for command in ["init", "list", "check", "watch", "hint", "show", "reset", "update", "pack", "completions"] {
        run(&repository(), &[command, "--help"]).exits(0).says("Examples:");
        assert!(scripts.iter().all(|script| script.contains(command)), "{command}");
    }
}
