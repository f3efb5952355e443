//! Finding the real compiler behind rustup's proxy, which costs more than a small build.

use crate::cache::{self, Cache};
use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// The compiler and the linker that build every program.
#[derive(Serialize, Deserialize)]
pub struct Toolchain {
    /// Such as `1.95.0 (59807616e 2026-04-14)`.
    pub version: String,
    pub(crate) sysroot: PathBuf,
    /// The folder of the standard library.
    pub(crate) libraries: PathBuf,
    /// The system's.
    pub linker: PathBuf,
}

/// A file's size and time, which tell cheaply that it has not changed.
pub type Stamp = Option<(u64, SystemTime)>;

pub fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

impl Toolchain {
    /// Those on the `PATH`.
    pub fn find(cache: &Cache) -> Result<Self> {
        let (proxy, linker) = (on_path("rustc")?, on_path(crate::sandbox::LINKER)?);
        let rustup = env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".rustup")));
        let settings = rustup.as_ref().and_then(|home| stamp(&home.join("settings.toml")));
        let choice = (env::var("RUSTUP_TOOLCHAIN").ok(), rustup.map(PathBuf::into_os_string), settings);
        let key = cache::key(&("toolchain", proxy.as_os_str(), stamp(&proxy), linker.as_os_str(), choice));
        let known = cache.load::<(Self, Stamp)>(&key);
        if let Some((toolchain, _)) = known.filter(|(toolchain, seen)| stamp(&toolchain.rustc()) == *seen) {
            return Ok(toolchain);
        }
        let paths = ask(Command::new(&proxy).args(["--print=sysroot", "--print=target-libdir"]))?;
        let (sysroot, libraries) = paths.split_once('\n').unwrap_or_default();
        let version = ask(Command::new(&proxy).arg("--version"))?.replacen("rustc ", "", 1);
        let toolchain = Self { version, sysroot: sysroot.into(), libraries: libraries.into(), linker };
        cache.store(&key, &(&toolchain, stamp(&toolchain.rustc())));
        Ok(toolchain)
    }

    /// Such as `1.95.0`.
    pub fn release(&self) -> &str {
        self.version.split(' ').next().unwrap_or_default()
    }

    /// The compiler itself.
    pub fn rustc(&self) -> PathBuf {
        self.sysroot.join("bin/rustc")
    }

    pub(crate) fn cargo(&self) -> Result<PathBuf> {
        let beside = self.sysroot.join("bin/cargo");
        if beside.is_file() { Ok(beside) } else { on_path("cargo") }
    }

    /// The file of the standard library that is named like this.
    pub(crate) fn library(&self, prefix: &str, suffix: &str) -> Result<PathBuf> {
        let is_named = |name: &str| name.starts_with(prefix) && name.ends_with(suffix);
        let found = cache::children(&self.libraries)
            .find(|path| path.file_name().is_some_and(|name| is_named(&name.to_string_lossy())));
        found.ok_or_else(|| Error::Toolchain(format!("{} has no {prefix}*{suffix}", self.libraries.display())))
    }
}

fn on_path(program: &str) -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    // A relative entry could name a file of a submission.
    let mut candidates =
        env::split_paths(&path).filter(|folder| folder.is_absolute()).map(|folder| folder.join(program));
    candidates.find(|file| file.is_file()).ok_or_else(|| Error::Toolchain(format!("`{program}` is not on the PATH")))
}

/// What a tool prints. It runs in `/`, out of reach of any `rust-toolchain.toml` of a student's.
pub fn ask(command: &mut Command) -> Result<String> {
    let output = command.current_dir("/").output();
    let failed =
        |why: &dyn std::fmt::Display| Error::Toolchain(format!("{} failed: {why}", command.get_program().display()));
    let output = output.map_err(|error| failed(&error))?;
    if !output.status.success() {
        return Err(failed(&String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}
