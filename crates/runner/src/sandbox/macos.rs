//! Measurement on macOS, where there are limits but no isolation.

use super::{Isolation, Policy, Role, Usage};
use crate::error::Result;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub const LINKER: &str = "cc";
/// Symbols of the kit and of std stay undefined until the host, which has them, loads the result.
pub const LINK_FLAGS: &[&str] = &["-dynamiclib", "-undefined", "dynamic_lookup"];
pub const KIT_FLAGS: &str = "";
pub const LIBRARY_PATH: &str = "DYLD_LIBRARY_PATH";
pub const MEMORY: libc::c_int = libc::RLIMIT_DATA;

/// Ends a compiler whose grader was killed. A program notices that by itself.
const ORPHAN_CPU_SECONDS: u64 = 300;

pub struct Confinement(Role);

impl Confinement {
    pub fn prepare(_: Isolation, _: &Path, policy: &Policy) -> io::Result<Self> {
        Ok(Self(policy.role))
    }

    pub fn enter(&mut self) -> io::Result<()> {
        if self.0 == Role::Tool {
            let limit = libc::rlimit { rlim_cur: ORPHAN_CPU_SECONDS, rlim_max: ORPHAN_CPU_SECONDS };
            // SAFETY: `limit` outlives the call.
            unsafe { libc::setrlimit(libc::RLIMIT_CPU, &limit) };
        }
        Ok(())
    }
}

pub fn holds(_: Isolation, _: &Path) -> io::Result<bool> {
    Ok(false)
}

pub fn loaded_by(_: &[PathBuf], _: &Path) -> Result<Vec<PathBuf>> {
    Ok(Vec::new())
}

/// The system's libraries are not files here.
pub fn libraries_of(_: &Path, _: &Path) -> Result<Vec<PathBuf>> {
    Ok(Vec::new())
}

pub fn scratch_file() -> io::Result<File> {
    tempfile::tempfile()
}

#[allow(deprecated, reason = "libc points to another crate for this one call")]
pub fn usage(process: u32) -> io::Result<Usage> {
    let (task, mut clock) = (task(process), libc::mach_timebase_info { numer: 1, denom: 1 });
    // SAFETY: `clock` outlives the call.
    unsafe { libc::mach_timebase_info(&mut clock) };
    let ticks = (task.pti_total_user + task.pti_total_system) as f64;
    Ok(Usage {
        cpu_seconds: ticks * f64::from(clock.numer) / f64::from(clock.denom) / 1e9,
        memory_bytes: task.pti_resident_size,
        reserved_bytes: task.pti_resident_size,
        threads: task.pti_threadnum as u64,
    })
}

/// Whether it is computing, rather than asleep.
pub fn is_busy(process: u32) -> bool {
    task(process).pti_numrunning > 0
}

/// A process that has just ended cannot be measured, and reads as all zeros.
fn task(process: u32) -> libc::proc_taskinfo {
    // SAFETY: the structure is plain integers, and the call is told its size.
    unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&task) as i32;
        libc::proc_pidinfo(process as i32, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        task
    }
}
