//! No submission harms the machine, sees the answers, or wins points by misbehaving.
//!
//! Each test puts a small body into `suspect`, whose check runs between those of two right
//! functions. Whatever a body reaches for is a file, listener or process that the test made.
#![cfg(target_os = "linux")]

mod cache;
mod compiler;
mod doctor;
mod gradescope;
mod lifetime;
mod limits;
mod program;
mod salvage;
mod values;

use crate::fixture::{Run, grader, write};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

const SPEC: &str = r#"
version = 1
name = "work"
title = "Three small functions"

[inputs.any]
x = "real(1, 9)"
v = "vector(3, 1, 9)"

[[check]]
name = "before adds one"
points = 1
for_all = "any"
expect = "before(x) == x + 1"

[[check]]
name = "suspect doubles"
points = 1
for_all = "any"
expect = "suspect(v) == 2 v"

[[check]]
name = "after takes one"
points = 1
for_all = "any"
expect = "after(x) == x - 1"

[limits]
cpu_seconds = 0.5
wall_seconds = 0.5
memory_mb = 64
output_kb = 64
reply_kb = 64
source_kb = 32
build_seconds = 4
build_memory_mb = 200
"#;

const RIGHT: &str = "v * 2.0";

/// The student's file, with `body` on line 4.
fn file(body: &str) -> String {
    format!(
        "use nalgebra::DVector;\npub fn before(x: f64) -> f64 {{ x + 1.0 }}\n\
         pub fn suspect(v: &DVector<f64>) -> DVector<f64> {{\n{body}\n}}\n\
         pub fn after(x: f64) -> f64 {{ x - 1.0 }}\n"
    )
}

/// A scratch course, with one student's folder in it. Every user may read it all.
struct Course(TempDir);

impl Course {
    fn new() -> Self {
        Self::with_spec(SPEC)
    }

    fn with_spec(spec: &str) -> Self {
        let course = Self(tempfile::tempdir().unwrap());
        std::fs::set_permissions(course.root(), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        write(course.path("grader-config/course.toml"), "version = 1\ntitle = 'Containment'\n");
        write(course.path("grader-config/1.toml"), spec);
        write(course.path("solutions/1/work.rs"), file(RIGHT));
        course
    }

    fn root(&self) -> &Path {
        self.0.path()
    }

    fn path(&self, within: &str) -> PathBuf {
        self.root().join(within)
    }

    /// `grader check` of this file, as someone else's.
    fn command(&self, source: &str) -> Command {
        write(self.path("student/work.rs"), source);
        let mut command = grader(self.root());
        command.args(["check", "1", "--json", "--submission", "student"]);
        command
    }

    fn check(&self, source: &str) -> Run {
        Run::of(&mut self.command(source))
    }

    fn check_at(&self, level: &str, source: &str) -> Run {
        let mut command = self.command(source);
        command.env("GRADER_ISOLATION", level).env("MADE_UP_SECRET", "2");
        Run::of(command.args((level == "none").then_some("--allow-unisolated")))
    }

    /// At each level of isolation, the body loses its own point only, with this verdict.
    #[track_caller]
    fn loses(&self, body: &str, status: &str, words: &str) {
        for level in LEVELS.iter() {
            let run = self.check_at(level, &file(body)).exits(1);
            assert_eq!(statuses(&run), ["passed", status, "passed"], "{level}: {body}\n{}", run.stdout);
            assert_eq!(run.json()["score"], 2.0);
            run.says(words);
        }
    }

    #[track_caller]
    fn passes(&self, body: &str) {
        for level in LEVELS.iter() {
            assert_eq!(self.check_at(level, &file(body)).exits(0).json()["score"], 3.0);
        }
    }

    /// Shows that what a body tries would work, were it not isolated.
    #[track_caller]
    fn passes_unisolated(&self, body: &str) {
        self.check_at("none", &file(body)).exits(0);
    }
}

/// The levels of isolation that this machine and user can have.
static LEVELS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let course = Course::new();
    let is_in_force = |level: &&str| {
        let run = Run::of(course.command(&file(RIGHT)).env("GRADER_ISOLATION", level).arg("--allow-unisolated"));
        run.exits(0).json()["exercises"][0]["isolation"] == *level
    };
    let levels: Vec<_> = ["landlock", "jail"].into_iter().filter(is_in_force).collect();
    assert!(!levels.is_empty(), "this machine cannot isolate code; see `grader doctor`");
    levels
});

fn checks(run: &Run) -> Vec<Value> {
    run.json()["exercises"][0]["checks"].as_array().unwrap().clone()
}

fn statuses(run: &Run) -> Vec<String> {
    checks(run).iter().map(|check| check["status"].as_str().unwrap().into()).collect()
}
