//! The seccomp filter: the system calls that are allowed. Any other fails.

use super::Role;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, Lt, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};
use std::collections::BTreeMap;

/// Stands for the process's own id, which is known only after the fork. No id is this large.
const OWN_ID: u32 = 0x7fed_cba9;
/// Calls added since Linux 5.1 are numbered from here, on every architecture.
const FIRST_NEW_CALL: u32 = 424;

#[rustfmt::skip]
const FOR_ALL: &[c_long] = &[
    // Descriptors that it already has.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_dup, SYS_dup3,
    SYS_pipe2, SYS_ppoll, SYS_fstat,
    // What the loader and backtraces ask about files.
    SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getcwd,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect,
    // Threads.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_exit, SYS_exit_group,
    // Its own signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    // Time, randomness and identity.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep,
    SYS_getrandom, SYS_getrusage, SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo,
    // The filter is installed before the first `exec`. A later one stays the same confined process.
    SYS_execve,
    #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
    #[cfg(target_arch = "x86_64")] SYS_access,
    #[cfg(target_arch = "x86_64")] SYS_dup2,
    #[cfg(target_arch = "x86_64")] SYS_lstat,
    #[cfg(target_arch = "x86_64")] SYS_poll,
    #[cfg(target_arch = "x86_64")] SYS_readlink,
    #[cfg(target_arch = "x86_64")] SYS_stat,
];

#[rustfmt::skip]
const FOR_TOOLS: &[c_long] = &[
    SYS_openat, SYS_mmap, SYS_getdents64, SYS_mkdirat, SYS_unlinkat, SYS_linkat, SYS_renameat2,
    SYS_ftruncate, SYS_pwrite64, SYS_flock, SYS_fchmod, SYS_umask, SYS_statfs, SYS_fstatfs,
    SYS_copy_file_range,
    #[cfg(target_arch = "x86_64")] SYS_open,
    #[cfg(target_arch = "x86_64")] SYS_mkdir,
    #[cfg(target_arch = "x86_64")] SYS_rmdir,
    #[cfg(target_arch = "x86_64")] SYS_unlink,
    #[cfg(target_arch = "x86_64")] SYS_rename,
    #[cfg(target_arch = "x86_64")] SYS_renameat,
    // `renameat`, which the libc crate does not name there.
    #[cfg(target_arch = "aarch64")] 38,
];

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(role: Role) -> Result<Self, BackendError> {
        let architecture = std::env::consts::ARCH.try_into()?;
        let refusal = SeccompAction::Errno(EPERM as u32);
        let allowance = SeccompFilter::new(allowed(role)?, refusal, SeccompAction::Allow, architecture)?;
        let mut program = hide_new_calls().to_vec();
        program.extend(BpfProgram::try_from(allowance)?);
        Ok(Self(program))
    }

    /// Binds the calling process. It does not allocate.
    pub fn install(&mut self) -> std::io::Result<()> {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_ID) {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| std::io::Error::last_os_error())
    }
}

/// Makes newer calls seem absent: only then does the C library fall back to the older ones.
/// One of them is `clone3`, whose flags a filter cannot see.
fn hide_new_calls() -> [sock_filter; 3] {
    let instruction = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    [
        instruction(BPF_LD | BPF_W | BPF_ABS, 0, std::mem::offset_of!(seccomp_data, nr) as u32),
        instruction(BPF_JMP | BPF_JGE | BPF_K, 1, FIRST_NEW_CALL),
        instruction(BPF_RET | BPF_K, 0, SECCOMP_RET_ERRNO | ENOSYS as u32),
    ]
}

fn allowed(role: Role) -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    let when = |argument, test: SeccompCmpOp, value: c_int| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?])
    };
    let without = |argument, flags: c_int| when(argument, MaskedEq(flags as u64), 0);
    let one_of = |argument, values: &[c_int]| {
        values.iter().map(|value| when(argument, Eq, *value)).collect::<Result<Vec<_>, _>>()
    };
    let sets_nothing = SeccompRule::new(vec![SeccompCondition::new(2, SeccompCmpArgLen::Qword, Eq, 0)?])?;
    let is = |argument, value: c_int| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, Eq, value as u64);
    let mut rules = BTreeMap::from([
        (SYS_clone, vec![when(0, MaskedEq(CLONE_THREAD as u64), CLONE_THREAD)?]),
        // For `abort`. With other signals a program could seem to have been killed from outside.
        (SYS_tgkill, vec![SeccompRule::new(vec![is(0, OWN_ID as c_int)?, is(2, SIGABRT)?])?]),
        (SYS_prlimit64, vec![sets_nothing]),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
        // Not F_SETOWN, which would signal another process.
        (SYS_fcntl, one_of(1, &[F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW])?),
        (SYS_madvise, vec![when(2, Lt, MADV_HWPOISON)?]),
        (SYS_openat, vec![without(2, O_ACCMODE | O_CREAT | O_TRUNC)?]),
        // Shared memory would escape the limit.
        (SYS_mmap, vec![without(3, MAP_SHARED)?]),
    ]);
    let for_role = if role == Role::Tool { FOR_TOOLS } else { &[] };
    rules.extend(FOR_ALL.iter().chain(for_role).map(|call| (*call, Vec::new())));
    Ok(rules)
}
