//! One `grader check`, as a process of its own so that a newer save can end it at any moment.
//!
//! The compiler and the student's program are its children, and the runner has them die with it.

use super::Event;
use crate::exit::Fault;
use anyhow::Context as _;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::{env, io, thread};

/// Dropping it ends the process.
pub struct Run {
    /// Tells this run's end from that of one which was abandoned.
    pub number: u64,
    child: Child,
}

/// What a run wrote.
pub struct Output {
    /// JSON, unless the run failed.
    pub report: String,
    /// Its notes and errors.
    pub messages: String,
}

impl Run {
    pub fn start(course: &Path, ids: &[String], sender: Sender<Event>) -> anyhow::Result<Self> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let number = STARTED.fetch_add(1, Ordering::Relaxed);
        let mut command = Command::new(env::current_exe().context(Fault)?);
        command.args(["check", "--json", "--course"]).arg(course).arg("--").args(ids).env("NO_COLOR", "1");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start `grader check`").context(Fault)?;
        let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).context(Fault)?;
        thread::spawn(move || {
            let messages = thread::spawn(|| io::read_to_string(stderr).unwrap_or_default());
            let report = io::read_to_string(stdout).unwrap_or_default();
            let output = Output { report, messages: messages.join().unwrap_or_default() };
            // Nobody listens once `watch` has quit.
            sender.send(Event::Finished(number, output)).ok();
        });
        Ok(Self { number, child })
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // These fail only if the process is gone already.
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
