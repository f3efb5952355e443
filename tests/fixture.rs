//! Running the binary, and scratch courses to run it on.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// The repository, which is a course.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The binary, in `folder`. All tests share one cache, so that the kit is built once.
pub fn grader(folder: &Path) -> Command {
    // `GRADER` names a copy, for a user who cannot reach the build's folder.
    let mut command = Command::new(std::env::var_os("GRADER").unwrap_or(env!("CARGO_BIN_EXE_grader").into()));
    command.current_dir(folder).env("NO_COLOR", "1");
    if std::env::var_os("GRADER_CACHE_DIR").is_none() {
        command.env("GRADER_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    }
    command
}

/// What a finished command left.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(said, "no {text:?} in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub fn run(folder: &Path, arguments: &[&str]) -> Run {
    Run::of(grader(folder).args(arguments))
}

/// Writes a file, and the folders above it.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// A scratch copy of the course in `source`.
pub fn copy_of_course(source: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for part in ["grader-config", "solutions", "exercises"] {
        copy_folder(&source.join(part), &copy.path().join(part)).unwrap();
    }
    copy
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(from).into_iter().filter_entry(|e| e.file_name() != "target") {
        let entry = entry?;
        if entry.file_type().is_file() {
            write(to.join(entry.path().strip_prefix(from).unwrap()), fs::read(entry.path())?);
        }
    }
    Ok(())
}
