//! `grader watch`, through a pipe.

use super::{CODE, Student, solution};
use crate::fixture::{grader, write};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Only so that a fault cannot hang the tests: the first run may have to build the kit.
const PATIENCE: Duration = Duration::from_secs(400);

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(student: &Student, options: &[&str]) -> Self {
        let mut command = grader(student.root());
        let mut child =
            command.args(["watch", "3.1"]).args(options).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// What is printed up to the first line that holds `text`.
    #[track_caller]
    fn until(&self, text: &str) -> String {
        let mut printed = String::new();
        while !printed.contains(text) {
            let line = self.lines.recv_timeout(PATIENCE);
            printed += &(line.unwrap_or_else(|_| panic!("no {text:?} in\n{printed}")) + "\n");
        }
        printed
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn saves_in_place_and_by_rename_are_checked_with_and_without_polling() {
    for options in [&[][..], &["--poll"]] {
        let student = Student::new();
        let watch = Watch::start(&student, options);
        watch.until("Write `variance_and_bias`");
        write(student.path("exercises/3.1/draft~"), solution(CODE));
        std::fs::rename(student.path("exercises/3.1/draft~"), student.path(CODE)).unwrap();
        watch.until("✓ decompose");
        student.answer("vanishing_term", "\x1b[2J");
        assert!(!watch.until("Fix `vanishing_term`").contains('\x1b'));
    }
}

#[test]
fn a_newer_save_abandons_the_run() {
    let student = Student::new();
    student.edit("grader-config/3.1.toml", "cpu_seconds = 2.0", "cpu_seconds = 900");
    let watch = Watch::start(&student, &[]);
    watch.until("Waiting for a save");
    student.edit(CODE, "todo!()", "loop {}");
    watch.until("Checking 3.1");
    student.solve(CODE);
    assert!(!watch.until("✓ decompose").contains("✗ variance_and_bias"));
}
