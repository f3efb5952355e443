//! Confining the compiler, the linker and programs. All platform code is behind this module.
//!
//! The grader forks, and the child confines itself before `exec`: resource limits always, then
//! either Landlock or, as root, a `chroot` and an unprivileged user; then seccomp. None of it can
//! be undone, and it binds every thread. The child cannot fork, so killing it kills everything.
//! The grader kills it at a limit (see `process`), and the kernel kills it if the grader dies.

#![allow(unsafe_code, reason = "confinement is made of system calls between fork and exec")]

#[cfg(target_os = "linux")]
mod filter;
mod jail;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;

pub use platform::{
    KIT_FLAGS, LIBRARY_PATH, LINK_FLAGS, LINKER, is_busy, libraries_of, loaded_by, scratch_file, usage,
};

use crate::cache::{self, Cache, JOBS};
use crate::error::{Doing, Error, Result};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{LazyLock, mpsc};
use std::{env, fmt, io, thread};
use tempfile::TempDir;

/// The jail's name in a kit's home.
pub const JAIL: &str = "jail";
const OPEN_FILES: u64 = 1024;

/// How well code is kept from the machine. The limits hold at every level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// Landlock and seccomp.
    Landlock,
    /// An unprivileged user in a folder that holds only the toolchain, and seccomp. It needs root.
    Jail,
    /// Code can do whatever the user can.
    None,
}

impl fmt::Display for Isolation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Landlock => "landlock",
            Self::Jail => "jail",
            Self::None => "none",
        })
    }
}

impl Isolation {
    /// The strongest level that a trial shows to be in force. `GRADER_ISOLATION` can only lower it.
    pub fn strongest(cache: &Cache) -> Result<Self> {
        let levels = [Self::Landlock, Self::Jail, Self::None];
        let asked = env::var("GRADER_ISOLATION").unwrap_or_default();
        let first = levels.iter().position(|level| asked.is_empty() || level.to_string() == asked);
        let first = first.ok_or(Error::Setting("GRADER_ISOLATION", "landlock, jail or none"))?;
        for &level in &levels[first..2] {
            if platform::holds(level, &cache.folder().join(JOBS)).doing(|| "try the isolation out".into())? {
                return Ok(level);
            }
        }
        Ok(Self::None)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The compiler or the linker, which may write in its folder.
    Tool,
    /// A student's code, which may write nowhere.
    Program,
}

/// What one process may do.
pub struct Policy<'a> {
    pub role: Role,
    /// Its working directory.
    pub folder: &'a Path,
    /// Files and folders that it may read and execute.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux confines reading"))]
    pub readable: Vec<&'a Path>,
    /// Beyond this, allocation fails.
    pub memory_bytes: u64,
    /// Writing a file beyond this kills it.
    pub file_bytes: u64,
}

/// What a process has used so far.
pub struct Usage {
    pub cpu_seconds: f64,
    /// Without mapped files.
    pub memory_bytes: u64,
    /// What it has asked for, used or not.
    pub reserved_bytes: u64,
    pub threads: u64,
}

pub struct Sandbox {
    pub isolation: Isolation,
    /// Holds the jobs. At the jail level it is also the root of what confined processes see.
    root: PathBuf,
}

impl Sandbox {
    /// `files` is everything that any policy will name as readable.
    pub fn open(isolation: Isolation, cache: &Path, kit: &Path, files: &[PathBuf]) -> Result<Self> {
        let root = if isolation == Isolation::Jail { kit.join(JAIL) } else { cache.into() };
        if isolation == Isolation::Jail {
            jail::furnish(&root, files).writing(&root)?;
        }
        cache::remove_stale(&root.join(JOBS), 1);
        Ok(Self { isolation, root })
    }

    /// A folder for one build or program, which no other confined process can reach.
    pub fn job(&self) -> Result<TempDir> {
        let jobs = self.root.join(JOBS);
        // In the jail all jobs have one user, and are private because their names cannot be listed or guessed.
        let folder = tempfile::Builder::new().prefix("").rand_bytes(24).tempdir_in(&jobs).writing(&jobs)?;
        self.hand_over(folder.path())?;
        Ok(folder)
    }

    /// Writes a file that a confined process can read.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        std::fs::write(path, bytes).writing(path)?;
        self.hand_over(path)
    }

    fn hand_over(&self, path: &Path) -> Result<()> {
        if self.isolation == Isolation::Jail {
            std::os::unix::fs::chown(path, Some(jail::USER), Some(jail::USER)).writing(path)?;
        }
        Ok(())
    }

    pub fn spawn(&self, mut command: Command, policy: &Policy) -> io::Result<Child> {
        let mut confinement = platform::Confinement::prepare(self.isolation, &self.root, policy)?;
        let limits = [
            (platform::MEMORY, policy.memory_bytes),
            (libc::RLIMIT_FSIZE, policy.file_bytes),
            (libc::RLIMIT_NOFILE, OPEN_FILES),
            (libc::RLIMIT_CORE, 0),
        ];
        let confine = move || {
            for (resource, most) in limits {
                let limit = libc::rlimit { rlim_cur: most, rlim_max: most };
                // SAFETY: `limit` outlives the call. It fails where the user's own limit is lower,
                // and on macOS for memory, which the grader also watches.
                unsafe { libc::setrlimit(resource, &limit) };
            }
            // SAFETY: no handler is installed. An ignored signal would stay ignored across `exec`.
            unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_DFL) };
            confinement.enter()
        };
        // SAFETY: `confine` only makes system calls: it neither allocates nor locks.
        unsafe { command.current_dir(policy.folder).pre_exec(confine) };
        spawn_from_lasting_thread(command)
    }
}

/// Linux sends a child its parent-death signal when the *thread* that forked it ends, and a
/// session may outlive the thread that started it.
fn spawn_from_lasting_thread(command: Command) -> io::Result<Child> {
    type Request = (Command, mpsc::Sender<io::Result<Child>>);
    static SPAWNER: LazyLock<mpsc::Sender<Request>> = LazyLock::new(|| {
        let (sender, requests) = mpsc::channel::<Request>();
        thread::spawn(|| {
            for (mut command, reply) in requests {
                let _ = reply.send(command.spawn());
            }
        });
        sender
    });
    let (reply, child) = mpsc::channel();
    SPAWNER.send((command, reply)).map_err(|_| io::Error::other("the thread that starts processes is gone"))?;
    child.recv().map_err(io::Error::other)?
}
