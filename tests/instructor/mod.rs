//! The instructor's commands.

mod derive;
mod guide;
mod handout;
mod verify;

use crate::fixture::{Run, read, run, write};
use std::path::PathBuf;

const SPEC: &str = "grader-config/1.toml";
const SOLUTION: &str = "solutions/1/means.rs";

/// A course that holds what `grader new` writes.
struct Scaffold(tempfile::TempDir);

impl Scaffold {
    fn new() -> Self {
        let course = Self(tempfile::tempdir().unwrap());
        course.run(&["new", "1", "means"]).exits(0);
        course
    }

    fn run(&self, arguments: &[&str]) -> Run {
        run(self.0.path(), arguments)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    #[track_caller]
    fn edit(self, file: &str, old: &str, new: &str) -> Self {
        let text = read(self.path(file));
        assert!(text.contains(old), "no {old:?} in {file}");
        write(self.path(file), text.replacen(old, new, 1));
        self
    }

    fn append(self, file: &str, more: &str) -> Self {
        write(self.path(file), std::fs::read_to_string(self.path(file)).unwrap_or_default() + more);
        self
    }
}
