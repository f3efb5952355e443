//! Faults of the machine or of the runner, which must never become a student's verdict.

use std::io;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or process operation failed.
    #[error("cannot {action}: {cause}")]
    Io {
        /// What was tried.
        action: String,
        /// What the system said.
        cause: io::Error,
    },
    /// Rust or the linker is not usable.
    #[error(
        "{0}\nInstall Rust with rustup, and a C toolchain for its linker (`build-essential`, or `xcode-select --install`)."
    )]
    Toolchain(String),
    /// The one-time build of the kit failed.
    #[error(
        "cannot build nalgebra for the exercises. This happens once, and needs cargo to reach its registry. Cargo said:\n{0}"
    )]
    Kit(String),
    /// The compiler, the linker or the host failed, and not because of the file.
    #[error("{0}\nTry again; `grader doctor` checks the set-up.")]
    Machine(String),
    /// An environment variable has a value that means nothing.
    #[error("{0} must be {1}")]
    Setting(&'static str, &'static str),
    /// A call names a function that the program was not built with.
    #[error("the program has no function `{0}`")]
    UnknownFunction(String),
}

/// Says what was being done when the system refused.
pub trait Doing<T>: Sized {
    fn doing(self, action: impl FnOnce() -> String) -> Result<T>;

    fn writing(self, path: &Path) -> Result<T> {
        self.doing(|| format!("write {}", path.display()))
    }

    fn reading(self, path: &Path) -> Result<T> {
        self.doing(|| format!("read {}", path.display()))
    }
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: impl FnOnce() -> String) -> Result<T> {
        self.map_err(|cause| Error::Io { action: action(), cause })
    }
}
