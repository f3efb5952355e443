//! Puts a panic or a death into words.

use crate::cache::JOBS;
use crate::error::{Error, Result};
use crate::process::Stop;
use crate::{Failure, Limits, Program, Reply, Value};
use grader_report::Status;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// The most bytes of a program's text that are passed on. The host sends less, unless it is bypassed.
pub const MOST_TEXT: usize = 8 * 1024;

/// How Rust's runtime begins its last words.
const STACK_OVERFLOW: &str = "has overflowed its stack";
const ALLOCATION_FAILURE: &str = "memory allocation of ";

pub fn clipped(mut text: String) -> String {
    text.truncate(text.floor_char_boundary(MOST_TEXT));
    text
}

/// The verdict, and the backtrace if the panic's own location is not in the student's file.
pub fn of_panic(program: &Program, details: &[Value]) -> Option<(Failure, String)> {
    let [Value::Text(message), Value::Text(file), Value::Int(line), Value::Text(backtrace)] = details else {
        return None;
    };
    let place = program.quote(*line as usize).filter(|_| file == program.file_name());
    let is_stub = ["not yet implemented", "not implemented"].iter().any(|words| message.starts_with(words));
    let message = clipped(message.clone());
    Some(match place {
        Some(_) if is_stub => {
            (Failure::new(Status::NotWritten, format!("Not written yet ({file}:{line}).")), String::new())
        }
        Some(place) => (Failure::new(Status::Panicked, format!("It panicked: {message}\nat {place}")), String::new()),
        None => (Failure::new(Status::Panicked, format!("It panicked: {message}")), backtrace.clone()),
    })
}

/// The innermost line of the student's own.
pub fn line_in_backtrace(program: &Program, backtrace: &str) -> Option<usize> {
    let name = format!("/{}:", program.file_name());
    // A library may have a file of the same name, but was not compiled in a job's folder.
    let mut places = backtrace.lines().filter_map(|frame| frame.rsplit_once(&name));
    places.find(|(folder, _)| folder.contains(JOBS))?.1.split(':').next()?.parse().ok()
}

/// A file may declare a foreign function that does not exist. Any other failure to load is ours.
pub fn of_loader(why: &str) -> Result<Failure> {
    match why.split_once("undefined symbol: ") {
        Some((_, symbol)) if !symbol.starts_with('_') => Ok(Failure::new(
            Status::Crashed,
            clipped(format!("The file needs `{symbol}`, which is in neither std nor nalgebra.")),
        )),
        _ => Err(Error::Machine(clipped(format!("a program could not be loaded: {why}")))),
    }
}

pub fn of_stop(limits: &Limits, stop: Stop, mut printed: String) -> Result<Reply> {
    let failure = match stop {
        Stop::Fault(error) => return Err(error),
        Stop::OutOfCpu => limits.reached(Status::TimeLimit),
        Stop::Idle => limits.reached(Status::WallLimit),
        Stop::OutOfMemory => limits.reached(Status::MemoryLimit),
        Stop::Ended(status) => of_exit(limits, status, &mut printed),
    };
    Ok(Reply { outcome: Err(failure), printed })
}

fn of_exit(limits: &Limits, status: ExitStatus, printed: &mut String) -> Failure {
    let crashed = |how: &str| Failure::new(Status::Crashed, format!("It {how} instead of returning a value."));
    match status.signal() {
        None => crashed(&format!("ended the program, with exit code {},", status.code().unwrap_or_default())),
        Some(libc::SIGXFSZ) => limits.reached(Status::OutputLimit),
        // The runtime's words name a thread's id, which would make equal runs differ.
        Some(libc::SIGABRT) if let Some(at) = printed.rfind(STACK_OVERFLOW) => {
            printed.truncate(printed[..at].rfind('\n').unwrap_or(0));
            limits.reached(Status::StackLimit)
        }
        Some(libc::SIGABRT) if let Some(at) = printed.rfind(ALLOCATION_FAILURE) => {
            printed.truncate(at);
            limits.reached(Status::MemoryLimit)
        }
        Some(libc::SIGABRT) => crashed("aborted the program"),
        Some(libc::SIGSEGV | libc::SIGBUS) => crashed("touched memory that is not its own, and crashed"),
        Some(signal) => crashed(&format!("crashed, with signal {signal},")),
    }
}
