//! Exit codes, and which error leads to which.

use crate::terminal::{RED, plain};
use grader_judge::Error;
use std::process::ExitCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Done; for `check`, every automatic check passed.
    Done = 0,
    /// A check failed.
    Failed = 1,
    /// Bad usage or input.
    BadInput = 2,
    /// A fault of the grader.
    Fault = 3,
}

/// Marks an error as ours: `result.context(Fault)`. So are the runner's errors;
/// any other is the input's.
#[derive(Debug, thiserror::Error)]
#[error("the grader failed")]
pub struct Fault;

impl Exit {
    /// Prints the error, and says whose it is.
    pub fn report(error: &anyhow::Error) -> Self {
        anstream::eprintln!("{RED}error:{RED:#} {}", plain(&format!("{error:#}")));
        let is_judges = matches!(error.downcast_ref(), Some(Error::Runner(_) | Error::Stalled(_)));
        if is_judges || error.is::<Fault>() || error.is::<grader_runner::Error>() {
            Self::Fault
        } else {
            Self::BadInput
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
