//! The student's commands, on the built-in course.

mod hint;
mod init;
mod list;
mod pack;
mod reset;
mod show;
mod update;
mod watch;

use crate::fixture::{self, Run, read, repository, write};
use std::path::{Path, PathBuf};

/// The smallest exercise's files.
const CODE: &str = "exercises/3.1/bias_variance.rs";
const WORKSHEET: &str = "exercises/3.1/bias_variance.md";

/// A course fresh from `grader init`.
struct Student(tempfile::TempDir);

impl Student {
    fn new() -> Self {
        let student = Self(tempfile::tempdir().unwrap());
        student.run(&["init", "."]).exits(0);
        student
    }

    /// With only these exercises, as in the first weeks of a term.
    fn with_only(ids: &[&str]) -> Self {
        let student = Self::new();
        for id in ["3.1", "3.2", "3.3", "3.4", "3.5"].into_iter().filter(|id| !ids.contains(id)) {
            std::fs::remove_file(student.path(&format!("grader-config/{id}.toml"))).unwrap();
            std::fs::remove_dir_all(student.path(&format!("exercises/{id}"))).unwrap();
        }
        student
    }

    fn root(&self) -> &Path {
        self.0.path()
    }

    fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    fn run(&self, arguments: &[&str]) -> Run {
        fixture::run(self.root(), arguments)
    }

    fn read(&self, file: &str) -> String {
        read(self.path(file))
    }

    #[track_caller]
    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        write(self.path(file), text.replacen(old, new, 1));
    }

    fn answer(&self, key: &str, text: &str) {
        self.edit(WORKSHEET, &format!("```answer {key}\n"), &format!("```answer {key}\n{text}"));
    }

    fn solve(&self, file: &str) {
        write(self.path(file), solution(file));
    }

    /// What each file in the backups holds.
    fn backups(&self) -> Vec<Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path(".grader/backups")).into_iter().flatten();
        let mut copies: Vec<_> = entries.filter_map(|entry| std::fs::read(entry.path()).ok()).collect();
        copies.sort();
        copies
    }
}

fn solution(file: &str) -> String {
    read(repository().join(file.replace("exercises/", "solutions/")))
}
