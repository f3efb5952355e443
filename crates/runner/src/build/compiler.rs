//! One run of rustc and the linker, confined.
//!
//! rustc only emits objects, so it starts no process and ignores any `#[link]`. The linker is
//! given no shared library to read: the host resolves their symbols when it loads the result.

use super::Build;
use super::diagnostic::{Diagnostic, ENDLESS_CONSTANT};
use super::state::{STATE, State};
use super::tool::{Tool, Until};
use crate::cache;
use crate::error::{Doing, Error, Result};
use crate::kit::{self, Kit};
use crate::limits::MB;
use crate::process::{Budget, Stop};
use crate::sandbox::{self, Policy, Role};
use crate::{Isolation, Runner};
use grader_report::Status;
use serde::Serialize;
use std::ffi::OsString;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const LARGEST_FILE: u64 = 64 * MB;
/// The compiler never sleeps, but it may wait for a slow file system.
const IDLE_SECONDS: f64 = 120.0;
/// Page faults are a third of a small build. This has rustc's jemalloc take huge pages, and keep them.
const ALLOCATOR: &str = "thp:always,narenas:1,dirty_decay_ms:-1";
const LIBRARY: &str = "program";

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Profile {
    Quick,
    LineTables,
    Optimised,
}

pub enum Outcome {
    Built(Vec<u8>),
    /// The errors. There are none if a tool crashed.
    Rejected(Vec<Diagnostic>),
    /// It reached the limit that this names.
    Stopped(Status),
}

enum Folder {
    Temporary(TempDir),
    Kept(State),
}

pub struct Compiler<'a> {
    runner: &'a Runner,
    kit: &'a Kit,
    build: &'a Build<'a>,
    profile: Profile,
    folder: Folder,
    /// The limit on each run.
    pub cpu_seconds: f64,
    /// By all runs so far.
    pub cpu_seconds_used: f64,
    /// What the last tool printed.
    pub said: String,
    is_repeatable: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(runner: &'a Runner, kit: &'a Kit, build: &'a Build, profile: Profile) -> Result<Self> {
        // The jail has no place that lasts.
        let owner = build.incremental.filter(|_| kit.sandbox.isolation != Isolation::Jail && profile == Profile::Quick);
        let kept = owner.and_then(|owner| {
            let kit = kit::identity(&runner.0.toolchain);
            State::claim(runner.cache(), &cache::key(&(owner, build.file_name, kit.as_bytes()))).map(Folder::Kept)
        });
        let folder = kept.map_or_else(|| kit.sandbox.job().map(Folder::Temporary), Ok)?;
        Ok(Self {
            runner,
            kit,
            build,
            profile,
            folder,
            cpu_seconds: build.limits.build_seconds,
            cpu_seconds_used: 0.0,
            said: String::new(),
            is_repeatable: true,
        })
    }

    /// Whether no run so far met a limit or crashed, so that the result depends on the file alone.
    pub fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    fn folder(&self) -> &Path {
        match &self.folder {
            Folder::Temporary(folder) => folder.path(),
            Folder::Kept(state) => &state.folder,
        }
    }

    pub fn compile(&mut self, text: &str) -> Result<Outcome> {
        let outcome = self.compile_and_link(text);
        let is_plain = matches!(&outcome, Ok(Outcome::Built(_)))
            || matches!(&outcome, Ok(Outcome::Rejected(errors)) if !errors.is_empty());
        // A flaw in incremental compilation must not become a verdict.
        if let Folder::Kept(state) = &self.folder
            && !is_plain
            && !matches!(outcome, Ok(Outcome::Stopped(_)))
        {
            let _ = fs::remove_dir_all(&state.folder);
            self.folder = Folder::Temporary(self.kit.sandbox.job()?);
            return self.compile(text);
        }
        self.is_repeatable &= is_plain;
        outcome
    }

    fn compile_and_link(&mut self, text: &str) -> Result<Outcome> {
        for file in cache::children(self.folder()).filter(|path| !path.ends_with(STATE)) {
            fs::remove_file(&file).or_else(|_| fs::remove_dir_all(&file)).writing(&file)?;
        }
        self.kit.sandbox.write(&self.folder().join(self.build.file_name), text.as_bytes())?;
        let mut rustc = self.start(self.rustc())?;
        // The linker need not wait while rustc saves its state and frees its memory.
        rustc.follow(Until::Objects);
        let linker = rustc.has_objects.then(|| self.start(self.linker())).transpose()?;
        let failure = self.finish(rustc)?;
        if let Folder::Kept(state) = &mut self.folder {
            state.seal(self.runner.cache());
        }
        if let Some(failure) = failure {
            return Ok(failure);
        }
        let linker = linker.map_or_else(|| self.start(self.linker()), Ok)?;
        if let Some(failure) = self.finish(linker)? {
            return Ok(failure);
        }
        let library = self.folder().join(LIBRARY);
        Ok(Outcome::Built(fs::read(&library).reading(&library)?))
    }

    fn rustc(&self) -> Command {
        let toolchain = &self.runner.0.toolchain;
        let joined = |option: &str, path: &Path| OsString::from_iter([option.as_ref(), path.as_os_str()]);
        let mut command = Command::new(toolchain.rustc());
        command.env_clear().env("MALLOC_CONF", ALLOCATOR);
        if self.kit.sandbox.isolation == Isolation::Jail {
            // Without `/proc` the loader cannot tell where rustc is.
            command.env(sandbox::LIBRARY_PATH, toolchain.sysroot.join("lib"));
        }
        command
            .arg(self.build.file_name)
            .args([
                "--edition=2024",
                "--crate-name=student",
                "--crate-type=cdylib",
                "--emit=obj",
                "--error-format=json",
                "--json=artifacts",
            ])
            // Wide enough that no type's name is cut short.
            .arg("--diagnostic-width=1000")
            .args(["--cap-lints=allow", "--force-warn", ENDLESS_CONSTANT])
            .args(["-Cprefer-dynamic", "-Cembed-bitcode=no", "-Coverflow-checks=on"])
            .arg(joined("--sysroot=", &toolchain.sysroot))
            .arg(joined("-Ldependency=", &self.kit.folder))
            .arg(joined("--extern=grader_kit=", &self.kit.shared_library()))
            .arg(joined("--extern=nalgebra=", &self.kit.nalgebra()));
        match self.folder {
            // Enough units that an edit leaves most of them alone; more only add files to link.
            Folder::Kept(_) => command.arg("-Ccodegen-units=6").arg(format!("-Cincremental={STATE}")),
            Folder::Temporary(_) => command.arg("-Ccodegen-units=1"),
        };
        command.args(match self.profile {
            Profile::Quick => None,
            Profile::LineTables => Some("-Cdebuginfo=line-tables-only"),
            Profile::Optimised => Some("-Copt-level=2"),
        });
        command
    }

    fn linker(&self) -> Command {
        let objects =
            cache::children(self.folder()).filter(|path| path.extension().is_some_and(|extension| extension == "o"));
        let mut command = Command::new(&self.runner.0.toolchain.linker);
        command.env_clear().args(sandbox::LINK_FLAGS).args(["-o", LIBRARY]);
        command
            .args(objects.filter_map(|path| path.file_name().map(ToOwned::to_owned)))
            .arg(&self.kit.inventory.builtins);
        command
    }

    fn start(&self, command: Command) -> Result<Tool> {
        let memory_bytes = u64::from(self.build.limits.build_memory_mb) * MB;
        let policy = Policy {
            role: Role::Tool,
            folder: self.folder(),
            readable: self.kit.inventory.for_compiler.iter().chain([&self.kit.folder]).map(AsRef::as_ref).collect(),
            // The compiler maps far more than it uses, so this is only a backstop to the budget.
            memory_bytes: 2 * memory_bytes + 512 * MB,
            file_bytes: LARGEST_FILE,
        };
        let budget = Budget { cpu_seconds: self.cpu_seconds, idle_seconds: IDLE_SECONDS, memory_bytes };
        Tool::start(&self.kit.sandbox, command, &policy, budget)
    }

    /// Waits for a tool. There is an outcome only if it fails.
    fn finish(&mut self, mut tool: Tool) -> Result<Option<Outcome>> {
        tool.follow(Until::End);
        self.cpu_seconds_used += self.cpu_seconds - tool.cpu_seconds_left();
        self.said = String::from_utf8_lossy(&tool.said).into();
        self.outcome(tool.stop, tool.errors)
    }

    fn outcome(&self, stop: Option<Stop>, errors: Vec<Diagnostic>) -> Result<Option<Outcome>> {
        let says = |phrases: &[&str]| {
            let unplaced = errors
                .iter()
                .filter(|error| error.positions(self.build.file_name).is_empty())
                .map(|error| error.message.as_str());
            let mut lines = self.said.lines().filter(|line| !line.starts_with('{')).chain(unplaced);
            lines.find(|line| phrases.iter().any(|phrase| line.contains(phrase)))
        };
        let is_too_big = |error: &Diagnostic| error.message.contains("more memory than available");
        Ok(Some(match stop {
            Some(Stop::Ended(status)) if status.success() => return Ok(None),
            Some(Stop::Fault(error)) => return Err(error),
            Some(Stop::Idle) => return Err(Error::Machine("the compiler stalled.".into())),
            Some(Stop::OutOfCpu) => Outcome::Stopped(Status::BuildTimeLimit),
            Some(Stop::OutOfMemory) => Outcome::Stopped(Status::BuildMemoryLimit),
            Some(Stop::Ended(status)) if status.signal() == Some(libc::SIGXFSZ) => {
                Outcome::Stopped(Status::BuildMemoryLimit)
            }
            _ if says(&["memory allocation of", "out of memory", "memory exhausted"]).is_some()
                || errors.iter().any(is_too_big) =>
            {
                Outcome::Stopped(Status::BuildMemoryLimit)
            }
            _ if let Some(line) = says(&["(os error", "No space left", "quota exceeded", "Input/output error"]) => {
                return Err(Error::Machine(format!("a build in {} failed: {line}", self.folder().display())));
            }
            _ => Outcome::Rejected(errors),
        }))
    }
}
