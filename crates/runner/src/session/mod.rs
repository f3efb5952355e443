//! Calling a program's functions. Nothing that a program says is trusted beyond being a value.

mod verdict;

use crate::error::{Doing, Error, Result};
use crate::limits::{KB, MB};
use crate::process::{Budget, Process, Stop};
use crate::sandbox::{self, Policy, Role};
use crate::wire::{self, tag};
use crate::{Failure, Program, Value};
use grader_report::Status;
use std::fs::File;
use std::io::Seek;
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

const LIBRARY: &str = "./program";
/// A batch is sent in parts of about this many numbers, which count as the program's memory.
const NUMBERS_PER_REQUEST: usize = 1 << 18;
/// What a forwarded call counts as in wall time, since an endless loop around one uses little CPU
/// time. The real time would depend on the machine's load.
const FORWARDED_CALL: Duration = Duration::from_micros(250);
/// The host's own: the main one, and the one that calls functions.
const HOST_THREADS: u64 = 2;
/// A process is used for the next check only if it holds under one part in this many of its memory.
const LEAK_SHARE: u64 = 8;

/// A function and its arguments, already of its own types: see [`crate::Signature::coerce`].
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Its name.
    pub function: String,
    /// In order.
    pub arguments: Vec<Value>,
}

/// What came of a call.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    /// The value, or why there is none.
    pub outcome: std::result::Result<Value, Failure>,
    /// The start and end of what it printed, to either stream.
    pub printed: String,
}

/// Lets the solution stand in for some functions of a forwarding build.
pub struct Forward<'a> {
    /// The functions that are stood in for. A program that asks for any other is stopped.
    pub functions: &'a [String],
    /// The solution's value, if it has one for these arguments.
    pub answer: &'a mut dyn FnMut(Call) -> Option<Value>,
}

/// A program's process: started by the first call, and again after a death.
pub struct Session {
    program: Program,
    budget: Budget,
    traced: bool,
    host: Option<Host>,
}

/// Why a process cannot go on.
enum Death {
    Stopped(Stop),
    Verdict(Failure),
}

impl<T: Into<Stop>> From<T> for Death {
    fn from(stop: T) -> Self {
        Self::Stopped(stop.into())
    }
}

impl Session {
    pub(crate) fn new(program: Program, traced: bool) -> Self {
        let budget = budget(&program, program.limits().cpu_seconds);
        Self { program, budget, traced, host: None }
    }

    /// Starts a new check, with all of its time.
    pub fn reset_limits(&mut self) {
        self.reset_limits_with(self.program.limits().cpu_seconds);
    }

    /// Starts a new check with this much CPU time, and wall time in proportion.
    pub fn reset_limits_with(&mut self, cpu_seconds: f64) {
        self.budget = budget(&self.program, cpu_seconds);
        let limits = self.program.limits();
        let most_bytes = (u64::from(limits.stack_mb) + u64::from(limits.memory_mb) / LEAK_SHARE) * MB;
        // Threads or memory that the last check left behind would be charged to this one.
        self.host.take_if(|host| {
            let usage = host.process.renew(self.budget);
            usage.is_none_or(|usage| usage.threads > HOST_THREADS || usage.reserved_bytes > most_bytes)
        });
    }

    /// Makes the calls in order. A reply that cost the process its life is the last.
    pub fn call(&mut self, calls: &[Call], mut forward: Option<&mut Forward>) -> Result<Vec<Reply>> {
        let mut replies = Vec::with_capacity(calls.len());
        if self.program.library().is_none() {
            for call in calls {
                let problem = self
                    .program
                    .problem(&call.function)
                    .ok_or_else(|| Error::UnknownFunction(call.function.clone()))?;
                replies.push(Reply { outcome: Err(problem.clone()), printed: String::new() });
            }
        }
        while replies.len() < calls.len() {
            let mut host = match self.host.take() {
                Some(host) => host,
                None => Host::start(&self.program, self.budget, self.traced)?,
            };
            let exchanged = host.exchange(first_part(&calls[replies.len()..]), forward.as_deref_mut(), &mut replies);
            self.budget = host.process.budget;
            if let Err(death) = exchanged {
                replies.push(host.last_reply(death)?);
                break;
            }
            self.host = Some(host);
        }
        Ok(replies)
    }

    /// A sentence that points at the student's line, if the call panics inside a library.
    /// It takes a build with line tables, which other builds save the time of.
    pub fn locate_panic(&mut self, call: &Call) -> Option<String> {
        let mut session = Self::new(self.program.with_line_tables().ok()?, true);
        session.call(std::slice::from_ref(call), None).ok()?;
        let line = verdict::line_in_backtrace(&self.program, &session.host?.backtrace)?;
        Some(format!("The panic came from {}", self.program.quote(line)?))
    }
}

fn budget(program: &Program, cpu_seconds: f64) -> Budget {
    let limits = program.limits();
    Budget {
        cpu_seconds,
        idle_seconds: limits.wall_seconds * cpu_seconds / limits.cpu_seconds,
        memory_bytes: (u64::from(limits.memory_mb) + u64::from(limits.stack_mb)) * MB,
    }
}

fn first_part(calls: &[Call]) -> &[Call] {
    fn size(value: &Value) -> usize {
        match value {
            Value::Vector(vector) => vector.len(),
            Value::Matrix(matrix) => matrix.len(),
            Value::List(items) | Value::Tuple(items) => items.iter().map(size).sum(),
            _ => 1,
        }
    }
    let mut numbers = 0;
    let last = calls.iter().position(|call| {
        numbers += call.arguments.iter().map(size).sum::<usize>();
        numbers > NUMBERS_PER_REQUEST
    });
    last.map_or(calls, |last| &calls[..=last])
}

/// One process.
struct Host {
    program: Program,
    process: Process,
    is_loaded: bool,
    /// Shares its position with the process's standard output and error.
    output: File,
    /// Bytes of frames that have not been taken yet.
    received: Vec<u8>,
    /// Of the last panic inside a library, if the session is traced.
    backtrace: String,
    _folder: TempDir,
}

impl Host {
    fn start(program: &Program, budget: Budget, traced: bool) -> Result<Self> {
        let (kit, limits) = (program.kit()?, program.limits());
        let folder = kit.sandbox.job()?;
        kit.sandbox.write(&folder.path().join(LIBRARY), program.library().unwrap_or_default())?;
        let output = sandbox::scratch_file().doing(|| "make a file for a program's output".into())?;
        let mut command = Command::new(kit.host());
        command.arg(LIBRARY).arg((u64::from(limits.stack_mb) * MB).to_string()).args(traced.then_some("trace"));
        command.env_clear().env(sandbox::LIBRARY_PATH, &kit.folder);
        let policy = Policy {
            role: Role::Program,
            folder: folder.path(),
            readable: kit.inventory.for_program.iter().chain([&kit.folder]).map(AsRef::as_ref).collect(),
            memory_bytes: budget.memory_bytes,
            file_bytes: u64::from(limits.output_kb) * KB,
        };
        // Starting is not the student's doing, so it is not charged to the check.
        let starting = Budget { cpu_seconds: 10.0, idle_seconds: 10.0, ..budget };
        let process = Process::start(&kit.sandbox, command, &policy, starting, |command, channel| {
            command.stdin(channel).stdout(output.try_clone()?).stderr(output.try_clone()?);
            Ok(())
        })?;
        let mut host = Self {
            program: program.clone(),
            process,
            is_loaded: false,
            output,
            received: Vec::new(),
            backtrace: String::new(),
            _folder: folder,
        };
        if !matches!(host.receive(), Ok((tag::STARTED, _))) {
            kit.inspect();
            return Err(Error::Machine(format!("{} did not start: {}", kit.host().display(), host.printed())));
        }
        host.process.budget = budget;
        Ok(host)
    }

    fn exchange(
        &mut self,
        calls: &[Call],
        mut forward: Option<&mut Forward>,
        replies: &mut Vec<Reply>,
    ) -> std::result::Result<(), Death> {
        if !std::mem::replace(&mut self.is_loaded, true) {
            self.await_loading()?;
        }
        let number = |function: &String| self.program.number(function).map(|number| Value::Int(number as i64));
        let forwarded = forward.iter().flat_map(|forward| forward.functions).map(number);
        let requests = calls
            .iter()
            .map(|call| Ok(Value::Tuple(vec![number(&call.function)?, Value::List(call.arguments.clone())])));
        let request =
            vec![Value::List(forwarded.collect::<Result<_>>()?), Value::List(requests.collect::<Result<_>>()?)];
        match self.process.write(&wire::frame(&Value::Tuple(request))) {
            // What it said before it ended is still to be read.
            Ok(()) | Err(Stop::Ended(_)) => {}
            Err(stop) => return Err(stop.into()),
        }
        for _ in calls {
            replies.push(self.reply(forward.as_deref_mut())?);
        }
        Ok(())
    }

    fn await_loading(&mut self) -> std::result::Result<(), Death> {
        let (tag, details) = self.receive()?;
        match (tag, &details[..]) {
            (tag::LOADED, []) => Ok(()),
            (tag::UNLOADABLE, [Value::Text(why)]) => Err(Death::Verdict(verdict::of_loader(why)?)),
            _ => Err(garbled()),
        }
    }

    fn reply(&mut self, mut forward: Option<&mut Forward>) -> std::result::Result<Reply, Death> {
        loop {
            let (tag, mut details) = self.receive()?;
            let (second, first) = (details.pop(), details.pop());
            let (outcome, printed) = match (tag, first, second) {
                (tag::RETURNED, Some(value), Some(Value::Text(printed))) => (Ok(value), printed),
                (tag::PANICKED, Some(Value::Tuple(panic)), Some(Value::Text(printed))) => {
                    let (failure, backtrace) = verdict::of_panic(&self.program, &panic).ok_or_else(garbled)?;
                    self.backtrace = backtrace;
                    (Err(failure), printed)
                }
                (tag::BROKEN, Some(Value::Int(gap)), Some(Value::Text(printed))) => {
                    (Err(self.program.gap(gap as usize).ok_or_else(garbled)?.clone()), printed)
                }
                (tag::FORWARD, Some(Value::Int(function)), Some(Value::List(arguments))) => {
                    self.stand_in(function as usize, arguments, forward.as_deref_mut().ok_or_else(garbled)?)?;
                    continue;
                }
                _ => return Err(garbled()),
            };
            return Ok(Reply { outcome, printed: verdict::clipped(printed) });
        }
    }

    fn stand_in(
        &mut self,
        function: usize,
        arguments: Vec<Value>,
        forward: &mut Forward,
    ) -> std::result::Result<(), Death> {
        let signature = self
            .program
            .functions()
            .get(function)
            .filter(|signature| forward.functions.contains(&signature.name))
            .ok_or_else(garbled)?;
        let arguments = signature.coerce(arguments).map_err(|_| garbled())?;
        let value = (forward.answer)(Call { function: signature.name.clone(), arguments });
        self.process.charge_idle(FORWARDED_CALL)?;
        Ok(self.process.write(&wire::frame(&Value::Option(value.map(Box::new))))?)
    }

    fn receive(&mut self) -> std::result::Result<(i64, Vec<Value>), Death> {
        let limits = self.program.limits();
        let end = loop {
            if let Some((header, rest)) = self.received.split_first_chunk::<{ wire::HEADER }>() {
                let length = u64::from_le_bytes(*header);
                // What was printed, and a panic's details, travel in the same frame.
                if length > u64::from(limits.reply_kb) * KB + verdict::MOST_TEXT as u64 * 4 {
                    return Err(Death::Verdict(limits.reached(Status::ReplyLimit)));
                } else if rest.len() as u64 >= length {
                    break wire::HEADER + length as usize;
                }
            }
            self.process.read(&mut self.received)?;
        };
        let frame = wire::decode(&self.received[wire::HEADER..end]);
        self.received.drain(..end);
        match frame {
            Some(Value::Tuple(mut items)) if let Some(&Value::Int(tag)) = items.first() => {
                Ok((tag, items.split_off(1)))
            }
            _ => Err(garbled()),
        }
    }

    fn printed(&mut self) -> String {
        let length = self.output.stream_position().unwrap_or(0);
        wire::excerpt(&self.output, length)
    }

    fn last_reply(mut self, death: Death) -> Result<Reply> {
        let printed = self.printed();
        match death {
            Death::Verdict(failure) => Ok(Reply { outcome: Err(failure), printed }),
            Death::Stopped(stop) => verdict::of_stop(self.program.limits(), stop, printed),
        }
    }
}

fn garbled() -> Death {
    Death::Verdict(Failure::new(Status::Crashed, "It wrote to the grader's channel instead of returning a value."))
}
