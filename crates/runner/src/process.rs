//! A confined process, watched while the grader waits for it.
//!
//! Time is what the process used: CPU time, and apart from that the time it slept. Neither grows
//! while it waits for a busy machine, so load changes no verdict.

use crate::error::{Doing, Error, Result};
use crate::sandbox::{self, Policy, Sandbox, Usage};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(20);
/// `RLIMIT_NPROC` does not bind root, so threads are counted here.
const MOST_THREADS: u64 = 1024;

/// What a process may still use.
#[derive(Clone, Copy)]
pub struct Budget {
    pub cpu_seconds: f64,
    pub idle_seconds: f64,
    pub memory_bytes: u64,
}

/// Why a process is silent.
pub enum Stop {
    Ended(ExitStatus),
    OutOfCpu,
    Idle,
    OutOfMemory,
    Fault(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

/// Dropping it kills the process.
pub struct Process {
    child: Child,
    channel: UnixStream,
    pub budget: Budget,
    cpu_charged: f64,
    last_look: Instant,
}

impl Process {
    /// `connect` gives the process its end of the channel.
    pub fn start(
        sandbox: &Sandbox,
        mut command: Command,
        policy: &Policy,
        budget: Budget,
        connect: impl FnOnce(&mut Command, OwnedFd) -> io::Result<()>,
    ) -> Result<Self> {
        let name = command.get_program().to_owned();
        let start = || {
            let (channel, far_end) = UnixStream::pair()?;
            channel.set_read_timeout(Some(TICK))?;
            channel.set_write_timeout(Some(TICK))?;
            connect(&mut command, far_end.into())?;
            Ok(Self {
                child: sandbox.spawn(command, policy)?,
                channel,
                budget,
                cpu_charged: 0.0,
                last_look: Instant::now(),
            })
        };
        start().doing(|| format!("start {}", name.display()))
    }

    /// Replaces the budget, and gives what was used before, unless the process has ended.
    pub fn renew(&mut self, budget: Budget) -> Option<Usage> {
        self.child.try_wait().ok()?.is_none().then_some(())?;
        let usage = sandbox::usage(self.child.id()).ok()?;
        (self.cpu_charged, self.budget) = (usage.cpu_seconds, budget);
        Some(usage)
    }

    /// Adds at least one byte from the channel to `received`.
    pub fn read(&mut self, received: &mut Vec<u8>) -> std::result::Result<(), Stop> {
        let mut chunk = [0; 16 * 1024];
        let count = self.transfer(|channel| channel.read(&mut chunk))?;
        received.extend_from_slice(&chunk[..count]);
        Ok(())
    }

    pub fn write(&mut self, mut bytes: &[u8]) -> std::result::Result<(), Stop> {
        while !bytes.is_empty() {
            bytes = &bytes[self.transfer(|channel| channel.write(bytes))?..];
        }
        Ok(())
    }

    fn transfer(
        &mut self,
        mut attempt: impl FnMut(&mut UnixStream) -> io::Result<usize>,
    ) -> std::result::Result<usize, Stop> {
        loop {
            let nap = self.look()?;
            // A process that sleeps because it is the grader's turn is not idle.
            let outcome = match nap {
                Some(_) => self.without_blocking(&mut attempt),
                None => attempt(&mut self.channel),
            };
            match outcome {
                Ok(count @ 1..) => return Ok(count),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    self.charge_idle(nap.unwrap_or_default())?
                }
                _ => return self.wait().and_then(|status| Err(Stop::Ended(status))),
            }
        }
    }

    fn without_blocking(&mut self, attempt: impl FnOnce(&mut UnixStream) -> io::Result<usize>) -> io::Result<usize> {
        self.channel.set_nonblocking(true)?;
        let outcome = attempt(&mut self.channel);
        self.channel.set_nonblocking(false)?;
        outcome
    }

    /// Waits for a process that has closed the channel, which need not mean that it is ending.
    fn wait(&mut self) -> std::result::Result<ExitStatus, Stop> {
        let mut pause = Duration::from_micros(20);
        loop {
            if let Some(status) = self.child.try_wait().doing(|| "wait for a process".into())? {
                // These come from a user, a scheduler or a machine that is out of memory.
                if matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP)) {
                    return Err(Error::Machine(format!(
                        "a process was ended from outside ({status}). The machine may be short of memory."
                    ))
                    .into());
                }
                return Ok(status);
            }
            thread::sleep(pause);
            pause = TICK.min(pause * 2);
            let nap = self.look()?;
            self.charge_idle(nap.unwrap_or_default())?;
        }
    }

    /// About once a tick, charges CPU time and checks memory. If the process is asleep, gives the
    /// time that this look stands for.
    fn look(&mut self) -> std::result::Result<Option<Duration>, Stop> {
        let elapsed = self.last_look.elapsed();
        if elapsed < TICK / 2 {
            return Ok(None);
        }
        self.last_look = Instant::now();
        let usage = sandbox::usage(self.child.id()).doing(|| "measure a process".into())?;
        let computed = (usage.cpu_seconds - self.cpu_charged).max(0.0);
        self.budget.cpu_seconds -= computed;
        self.cpu_charged += computed;
        if usage.memory_bytes > self.budget.memory_bytes || usage.threads > MOST_THREADS {
            return Err(Stop::OutOfMemory);
        } else if self.budget.cpu_seconds < 0.0 {
            return Err(Stop::OutOfCpu);
        }
        // A long gap means that the grader itself was held up.
        Ok((computed == 0.0 && !sandbox::is_busy(self.child.id())).then(|| elapsed.min(2 * TICK)))
    }

    pub fn charge_idle(&mut self, time: Duration) -> std::result::Result<(), Stop> {
        self.budget.idle_seconds -= time.as_secs_f64();
        if self.budget.idle_seconds < 0.0 { Err(Stop::Idle) } else { Ok(()) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
