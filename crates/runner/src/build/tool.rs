//! A running compiler or linker, and what it has said so far.

use super::diagnostic::{Diagnostic, ENDLESS_CONSTANT};
use crate::error::Result;
use crate::process::{Budget, Process, Stop};
use crate::sandbox::{Policy, Sandbox};
use serde::Deserialize;
use std::process::{Command, Stdio};

/// After this many bytes of errors, the compiler has said enough for one round.
const MOST_SAID: usize = 4 << 20;

#[derive(PartialEq)]
pub enum Until {
    /// rustc announces its objects once all of them are written.
    Objects,
    End,
}

/// rustc's notice that it has written a file.
#[derive(Deserialize)]
struct Artifact {
    emit: String,
}

/// Dropping it kills the process.
pub struct Tool {
    process: Process,
    pub said: Vec<u8>,
    /// How much of `said` has been parsed.
    parsed: usize,
    pub errors: Vec<Diagnostic>,
    pub has_objects: bool,
    /// Absent while it runs, and if it was not worth waiting for.
    pub stop: Option<Stop>,
}

impl Tool {
    pub fn start(sandbox: &Sandbox, command: Command, policy: &Policy, budget: Budget) -> Result<Self> {
        let process = Process::start(sandbox, command, policy, budget, |command, channel| {
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(channel);
            Ok(())
        })?;
        Ok(Self { process, said: Vec::new(), parsed: 0, errors: Vec::new(), has_objects: false, stop: None })
    }

    pub fn follow(&mut self, until: Until) {
        while self.stop.is_none() && !self.has_said_enough() && !(until == Until::Objects && self.has_objects) {
            self.stop = self.process.read(&mut self.said).err();
            let lines = self.said[self.parsed..].split_inclusive(|byte| *byte == b'\n');
            for line in lines.filter(|line| line.ends_with(b"\n")) {
                self.parsed += line.len();
                self.errors.extend(serde_json::from_slice(line).ok().filter(Diagnostic::is_error));
                self.has_objects |= serde_json::from_slice(line).is_ok_and(|file: Artifact| file.emit == "obj");
            }
        }
    }

    fn has_said_enough(&self) -> bool {
        self.said.len() > MOST_SAID || self.errors.iter().any(|error| error.code() == ENDLESS_CONSTANT)
    }

    pub fn cpu_seconds_left(&self) -> f64 {
        self.process.budget.cpu_seconds
    }
}
