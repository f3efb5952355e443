//! Confinement and measurement on Linux.

use super::filter::Filter;
use super::{Isolation, Policy, Role, Usage, jail};
use crate::{cache, error::Result, toolchain};
use landlock::{ABI, Access, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr};
use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The linker itself: going through `cc` takes several times as long.
pub const LINKER: &str = "ld";
/// Symbols of the kit and of std stay undefined until the host, which has them, loads the result.
pub const LINK_FLAGS: &[&str] = &["-shared", "--eh-frame-hdr", "-znoexecstack"];
/// Binds the kit's calls to itself once, rather than at each start of a program.
pub const KIT_FLAGS: &str = "-Clink-arg=-Wl,-Bsymbolic";
pub const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";
/// Unlike the address space, this leaves out what allocators only reserve for each thread.
pub const MEMORY: libc::__rlimit_resource_t = libc::RLIMIT_DATA;

/// The newest rights that are asked for. A kernel that knows fewer leaves the rest to seccomp.
const LANDLOCK: ABI = ABI::V5;

/// All that the child needs, made ready before the fork.
pub struct Confinement {
    parent: u32,
    ruleset: Option<OwnedFd>,
    jail: Option<CString>,
    filter: Option<Filter>,
}

impl Confinement {
    pub fn prepare(isolation: Isolation, root: &Path, policy: &Policy) -> io::Result<Self> {
        let filter = (isolation != Isolation::None).then(|| Filter::new(policy.role));
        Ok(Self {
            parent: std::process::id(),
            ruleset: (isolation == Isolation::Landlock).then(|| ruleset(policy)).transpose()?,
            jail: (isolation == Isolation::Jail).then(|| CString::new(root.as_os_str().as_bytes())).transpose()?,
            filter: filter.transpose().map_err(|error| io::Error::new(io::ErrorKind::Unsupported, error))?,
        })
    }

    /// Confines the calling process, which has just been forked.
    pub fn enter(&mut self) -> io::Result<()> {
        // SAFETY: these system calls are given only integers and strings that outlive them.
        unsafe {
            // Descriptors that the grader inherited. Kernels before 5.11 refuse this.
            if libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) != 0 {
                (3..1024).for_each(|fd| _ = libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC));
            }
            check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
            if let Some(ruleset) = &self.ruleset {
                check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
            }
            if let Some(root) = &self.jail {
                check(libc::chroot(root.as_ptr()))?;
                check(libc::setgroups(0, std::ptr::null()))?;
                check(libc::setgid(jail::USER))?;
                check(libc::setuid(jail::USER))?;
            }
            // A change of user clears this, so it comes after.
            check(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
        }
        if std::os::unix::process::parent_id() != self.parent {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.filter.as_mut().map_or(Ok(()), Filter::install)
    }
}

fn check<T: Into<i64> + Copy>(result: T) -> io::Result<T> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn ruleset(policy: &Policy) -> io::Result<OwnedFd> {
    let (all, read) = (AccessFs::from_all(LANDLOCK), AccessFs::from_read(LANDLOCK));
    let own = if policy.role == Role::Tool { all & !AccessFs::Execute } else { AccessFs::ReadFile.into() };
    let mut ruleset = Ruleset::default().handle_access(all).and_then(Ruleset::create).map_err(io::Error::other)?;
    for (path, access) in policy.readable.iter().map(|path| (*path, read)).chain([(policy.folder, own)]) {
        let rule = PathBeneath::new(PathFd::new(path).map_err(io::Error::other)?, access);
        ruleset = ruleset.add_rule(rule).map_err(io::Error::other)?;
    }
    // Without Landlock the crate reports success, and gives no descriptor.
    Option::from(ruleset).ok_or_else(|| io::ErrorKind::Unsupported.into())
}

/// Whether a process confined at this level, in `folder`, really cannot read a file or open a socket.
pub fn holds(isolation: Isolation, folder: &Path) -> io::Result<bool> {
    let policy = Policy { role: Role::Program, folder, readable: Vec::new(), memory_bytes: 0, file_bytes: 0 };
    let mut confinement = match Confinement::prepare(isolation, folder, &policy) {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(false),
        other => other?,
    };
    // SAFETY: the child only makes system calls, and leaves by `_exit`.
    unsafe {
        let child = check(libc::fork())?;
        if child == 0 {
            let can_read = || libc::open(c"/dev/null".as_ptr(), libc::O_RDONLY) >= 0;
            let can_connect = || libc::socket(libc::AF_UNIX, libc::SOCK_STREAM, 0) >= 0;
            let holds = can_read() && confinement.enter().is_ok() && !can_read() && !can_connect();
            libc::_exit(i32::from(!holds));
        }
        let mut status = 0;
        check(libc::waitpid(child, &mut status, 0))?;
        Ok(status == 0)
    }
}

/// The files that the loader opens to start these programs, apart from those in `kit`.
pub fn loaded_by(programs: &[PathBuf], kit: &Path) -> Result<Vec<PathBuf>> {
    let mut files = vec![PathBuf::from("/etc/ld.so.cache")];
    for program in programs {
        files.extend(libraries_of(program, kit)?);
    }
    files.retain(|file| file.exists() && !file.starts_with(kit));
    files.sort();
    files.dedup();
    Ok(files)
}

/// The shared libraries that a program needs, and their loader. `folder` is searched first.
pub fn libraries_of(program: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = toolchain::ask(Command::new("ldd").arg(program).env(LIBRARY_PATH, folder))?;
    let paths = listing.lines().filter_map(|line| line.rsplit_once(" (0x")?.0.rsplit("=> ").next());
    Ok(paths.map(|path| PathBuf::from(path.trim())).filter(|path| path.is_absolute()).collect())
}

/// A file with no name, which a full disk does not affect.
pub fn scratch_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and the new descriptor has no other owner.
    unsafe { Ok(File::from_raw_fd(check(libc::memfd_create(c"output".as_ptr(), libc::MFD_CLOEXEC))?)) }
}

pub fn usage(process: u32) -> io::Result<Usage> {
    let folder = PathBuf::from(format!("/proc/{process}"));
    let (stat, pages) = (stat_fields(&folder)?, fs::read_to_string(folder.join("statm"))?);
    let number =
        |text: &str, index| text.split_whitespace().nth(index).and_then(|field| field.parse::<u64>().ok()).unwrap_or(0);
    // SAFETY: `sysconf` only reads a setting.
    let (ticks, page) = unsafe { (libc::sysconf(libc::_SC_CLK_TCK), libc::sysconf(libc::_SC_PAGESIZE)) };
    // The positions are those of proc_pid_stat(5), less 3, and of proc_pid_statm(5), less 1.
    Ok(Usage {
        cpu_seconds: (number(&stat, 11) + number(&stat, 12)) as f64 / ticks as f64,
        memory_bytes: number(&pages, 1).saturating_sub(number(&pages, 2)) * page as u64,
        reserved_bytes: number(&pages, 5) * page as u64,
        threads: number(&stat, 17),
    })
}

/// Whether it is computing or waiting for the machine, rather than asleep.
pub fn is_busy(process: u32) -> bool {
    let mut threads = cache::children(Path::new(&format!("/proc/{process}/task")));
    threads.any(|thread| stat_fields(&thread).is_ok_and(|fields| fields.starts_with(['R', 'D'])))
}

/// The fields after the name, which the process chooses and which may hold anything.
fn stat_fields(folder: &Path) -> io::Result<String> {
    let stat = fs::read(folder.join("stat"))?;
    let fields = stat.rsplit(|byte| *byte == b')').next().unwrap_or_default();
    Ok(String::from_utf8_lossy(fields).trim().into())
}
