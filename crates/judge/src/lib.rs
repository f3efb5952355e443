//! Records cases, compares values and names mistakes.
//!
//! A spec is first *recorded*: its cases are drawn, screened, and stored with the expected values
//! and those of each known mistake. A submission is then *judged* against the recording.

mod answers;
mod code;
mod compare;
mod diagnose;
mod draw;
mod evaluate;
mod explain;
mod judge;
mod observe;
mod plots;
mod record;
mod recording;
mod reference;
mod shrink;
mod staff;
mod trial;
mod verify;
mod worksheet;

pub use judge::{Checks, Judge, check};
pub use plots::{Plot, Series};
pub use record::{HandoutRecording, gather, handout_recording, snapshots};
pub use verify::{Verified, verify};

/// Why nothing could be judged. A student's failure is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The course is at fault.
    #[error(transparent)]
    Course(#[from] grader_course::Problems),
    /// The grader or the machine is at fault.
    #[error(transparent)]
    Runner(#[from] grader_runner::Error),
    /// The course's own code was starved of time, so its answer is unknown.
    #[error("{0} gave no answer in time; the machine may be overloaded")]
    Stalled(String),
}

type Result<T> = std::result::Result<T, Error>;

/// Symbols and their values.
type Symbols = Vec<(String, grader_value::Value)>;
