//! The limits, their defaults, and what a student reads on reaching one.

use crate::Failure;
use grader_report::Status;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const KB: u64 = 1024;
pub const MB: u64 = 1024 * KB;

/// What a student's code may use. Each limit has a verdict of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// CPU time for all the cases of one check, in seconds.
    #[serde(deserialize_with = "positive")]
    pub cpu_seconds: f64,
    /// Time that one check may spend asleep or blocked, in seconds. Waiting for a CPU is free.
    #[serde(deserialize_with = "positive")]
    pub wall_seconds: f64,
    /// The program's memory, in MB.
    #[serde(deserialize_with = "positive")]
    pub memory_mb: u32,
    /// The stack that functions are called on, in MB.
    #[serde(deserialize_with = "positive")]
    pub stack_mb: u32,
    /// What one call may print, in KB.
    #[serde(deserialize_with = "positive")]
    pub output_kb: u32,
    /// The size of the value that one call returns, in KB.
    #[serde(deserialize_with = "positive")]
    pub reply_kb: u32,
    /// The size of the student's file, in KB.
    #[serde(deserialize_with = "positive")]
    pub source_kb: u32,
    /// CPU time for one run of the compiler, in seconds.
    #[serde(deserialize_with = "positive")]
    pub build_seconds: f64,
    /// The compiler's memory, in MB.
    #[serde(deserialize_with = "positive")]
    pub build_memory_mb: u32,
}

impl Default for Limits {
    /// Either memory limit fits, beside the grader, in a container of 768 MB.
    fn default() -> Self {
        Self {
            cpu_seconds: 5.0,
            wall_seconds: 10.0,
            memory_mb: 384,
            stack_mb: 16,
            output_kb: 1024,
            reply_kb: 8192,
            source_kb: 256,
            build_seconds: 20.0,
            build_memory_mb: 512,
        }
    }
}

fn positive<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: Deserialize<'de> + Copy + Into<f64>,
{
    let limit = T::deserialize(deserializer)?;
    let is_sound = limit.into() > 0.0 && limit.into().is_finite();
    is_sound.then_some(limit).ok_or_else(|| serde::de::Error::custom("a limit must be a number above 0"))
}

impl Limits {
    /// The verdict on reaching the limit that `status` names.
    pub(crate) fn reached(&self, status: Status) -> Failure {
        let message = match status {
            Status::TimeLimit => "It ran out of CPU time. Look for a loop that never ends.".into(),
            Status::WallLimit => "It waited too long without computing. Remove any sleep, and any wait for a lock or a thread that never ends.".into(),
            Status::MemoryLimit => format!("It needed more than {} MB of memory. Look for a collection that grows without end, or a wrong size.", self.memory_mb),
            Status::StackLimit => format!("It overflowed its stack of {} MB. Look for recursion that never stops.", self.stack_mb),
            Status::OutputLimit => format!("It printed more than {} KB in one call. Look for a print in a loop that never ends, or print less.", self.output_kb),
            Status::ReplyLimit => format!("It returned a value of more than {} KB. Check the size of the result.", self.reply_kb),
            Status::SourceLimit => format!("The file is larger than {} KB, so it was not compiled.", self.source_kb),
            Status::BuildTimeLimit => "The compiler ran out of time on it. Look for a constant, macro or type that never finishes expanding.".into(),
            Status::BuildMemoryLimit => format!("The compiler needed more than {} MB of memory for it. Look for a huge constant array, or a macro that keeps growing.", self.build_memory_mb),
            _ => unreachable!("{status:?} is not a limit"),
        };
        Failure { status, message }
    }
}
