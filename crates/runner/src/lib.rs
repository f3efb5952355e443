//! Builds one Rust file into a program, contains it and calls it.
//!
//! A student's failure is a value, [`Failure`]. A failure of the machine or of this crate is an
//! [`Error`], and is never cached.

mod build;
mod cache;
mod error;
mod kit;
mod limits;
mod process;
mod sandbox;
mod session;
mod source;
mod toolchain;
#[path = "../kit/calls/wire.rs"]
mod wire;

pub use build::{Build, Program};
pub use cache::{Cache, default_cache};
pub use error::Error;
pub use kit::Progress;
pub use limits::Limits;
pub use sandbox::{Isolation, libraries_of};
pub use session::{Call, Forward, Reply, Session};
pub use source::{Signature, SourceError, Type, overlay, signatures, starter, uses};
pub use toolchain::Toolchain;

use error::Result;
use grader_report::Status;
use grader_value::Value;
use kit::Kit;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// Why a function gave no value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The verdict.
    pub status: Status,
    /// The verdict in plain words. A panic's message can hold the arguments of the call.
    pub message: String,
}

impl Failure {
    fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }
}

/// What a [`Runner`] needs.
pub struct Options {
    /// The cache's folder, usually [`default_cache`].
    pub cache: PathBuf,
    /// Told how the one-time build of the kit is going.
    pub on_progress: Box<dyn Fn(Progress) + Send + Sync>,
}

/// Builds programs. Clones share one kit.
#[derive(Clone)]
pub struct Runner(Arc<Shared>);

struct Shared {
    cache: Cache,
    toolchain: Toolchain,
    isolation: Isolation,
    on_progress: Box<dyn Fn(Progress) + Send + Sync>,
    kit: Mutex<Option<Arc<Kit>>>,
}

impl Runner {
    /// Finds the toolchain and tries the isolation out. The kit waits for the first build.
    pub fn open(options: Options) -> Result<Self> {
        let cache = Cache::open(&options.cache)?;
        Ok(Self(Arc::new(Shared {
            toolchain: Toolchain::find(&cache)?,
            isolation: Isolation::strongest(&cache)?,
            cache,
            on_progress: options.on_progress,
            kit: Mutex::default(),
        })))
    }

    /// The level that was seen to be in force.
    pub fn isolation(&self) -> Isolation {
        self.0.isolation
    }

    /// The compiler's version, then its commit and date.
    pub fn toolchain(&self) -> &str {
        &self.0.toolchain.version
    }

    /// The compiler's version alone, such as `1.95.0`.
    pub fn rust_release(&self) -> &str {
        self.0.toolchain.release()
    }

    /// The cache, which others may use too.
    pub fn cache(&self) -> &Cache {
        &self.0.cache
    }

    /// Builds the kit now, if the first build would have to.
    pub fn prepare(&self) -> Result<()> {
        self.kit().map(drop)
    }

    /// Builds as much of the file as compiles.
    pub fn build(&self, build: &Build) -> Result<Program> {
        build::program(self, build)
    }

    fn kit(&self) -> Result<Arc<Kit>> {
        let mut kit = self.0.kit.lock().expect("opening the kit does not panic");
        match &*kit {
            Some(kit) => Ok(kit.clone()),
            None => Ok(kit.insert(Arc::new(Kit::open(&self.0)?)).clone()),
        }
    }
}
