//! Trying each part of the set-up. One broken part does not hide the state of the others.

use crate::Context;
use grader_runner::{Build, Cache, Call, Isolation, Limits, Toolchain, default_cache, signatures};
use grader_value::Value;
use serde::Serialize;
use std::path::PathBuf;
use std::time::SystemTime;

const MB: u64 = 1 << 20;
const TRIAL: &str = "pub fn trace(n: usize) -> f64 { nalgebra::DMatrix::<f64>::identity(n, n).trace() }";

#[derive(Default, Serialize)]
pub struct Examination {
    rust: Option<String>,
    cache: Option<PathBuf>,
    isolation: Option<String>,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    pub part: &'static str,
    pub health: Health,
    /// What was found, then what to do.
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Sound,
    /// `check` works, but something else may not.
    Limited,
    Broken,
}

type Outcome = anyhow::Result<(Health, String)>;

impl Examination {
    pub fn of_machine(context: &Context) -> Self {
        let mut examination = Self::default();
        let cache = examination.open_cache();
        let spare = tempfile::tempdir();
        if let Some(cache) = cache.or_else(|| Cache::open(spare.as_ref().ok()?.path()).ok()) {
            let outcome = examination.toolchain(&cache, context);
            examination.note("Toolchain", outcome);
            let outcome = examination.isolation(&cache);
            examination.note("Isolation", outcome);
        }
        if examination.findings.iter().all(|finding| finding.health != Health::Broken) {
            examination.note("Trial", trial(context));
        }
        examination
    }

    fn note(&mut self, part: &'static str, outcome: Outcome) {
        let (health, message) = outcome.unwrap_or_else(|error| (Health::Broken, format!("{error:#}")));
        self.findings.push(Finding { part, health, message });
    }

    fn open_cache(&mut self) -> Option<Cache> {
        match Cache::open(&default_cache()) {
            Ok(cache) => {
                self.cache = Some(cache.folder().into());
                let message = format!(
                    "{} holds {} of at most {} MB, besides the prebuilt nalgebra. It is safe to delete.\n\
                     GRADER_CACHE_DIR moves it, and GRADER_CACHE_MB sets the bound.",
                    cache.folder().display(),
                    cache.size().div_ceil(MB),
                    cache.bound() / MB
                );
                self.note("Cache", Ok((Health::Sound, message)));
                Some(cache)
            }
            Err(error) => {
                self.note("Cache", Err(error.into()));
                None
            }
        }
    }

    fn toolchain(&mut self, cache: &Cache, context: &Context) -> Outcome {
        let toolchain = Toolchain::find(cache)?;
        let rust = self.rust.insert(toolchain.release().into());
        let found =
            format!("Rust {rust} at {}, linking by {}.", toolchain.rustc().display(), toolchain.linker.display());
        let notes = context.course().map(|course| course.settings.version_notes(env!("CARGO_PKG_VERSION"), rust));
        Ok(match notes.unwrap_or_default().join(" ") {
            notes if notes.is_empty() => (Health::Sound, found),
            notes => (Health::Limited, format!("{found}\n{notes} For grading, install the course's versions.")),
        })
    }

    fn isolation(&mut self, cache: &Cache) -> Outcome {
        let level = Isolation::strongest(cache)?;
        self.isolation = Some(level.to_string());
        let advice = if std::env::var("GRADER_ISOLATION").is_ok_and(|asked| asked == "none") {
            "Unset GRADER_ISOLATION, which turns it off."
        } else if cfg!(target_os = "linux") {
            "To grade here, use Linux 5.13 or later with `landlock` in /sys/kernel/security/lsm, \
             or run as root in a container."
        } else {
            "To grade, use Linux: a virtual machine or a container will do."
        };
        let safe = "Submissions reach no file, network or process of yours.";
        Ok(match level {
            Isolation::Landlock => (Health::Sound, format!("Landlock and seccomp are in force. {safe}")),
            Isolation::Jail => {
                (Health::Sound, format!("A jail, an unprivileged user and seccomp are in force. {safe}"))
            }
            Isolation::None => (
                Health::Limited,
                format!(
                    "None. Checking your own work is fine, and the limits hold. Other people's code is refused \
                     unless you pass --allow-unisolated.\n{advice}"
                ),
            ),
        })
    }
}

/// Builds and calls a function, as a check would.
fn trial(context: &Context) -> Outcome {
    // A file that the cache has seen would not start the compiler.
    let source = format!("{TRIAL} // {:?}", SystemTime::now());
    let program = context.runner()?.build(&Build {
        file_name: "trial.rs",
        source: &source,
        functions: &signatures(TRIAL)?,
        limits: Limits::default(),
        forwarding: false,
        optimised: false,
        incremental: None,
    })?;
    let call = Call { function: "trace".into(), arguments: vec![Value::Int(3)] };
    match program.session().call(&[call], None)?.pop().map(|reply| reply.outcome) {
        Some(Ok(Value::Float(3.0))) => {
            Ok((Health::Sound, "A function on nalgebra was built, run and answered.".into()))
        }
        Some(Err(failure)) => {
            anyhow::bail!("A right function failed. {}\nDelete the cache, and try again.", failure.message)
        }
        _ => anyhow::bail!("A right function gave a wrong value. Delete the cache, and try again."),
    }
}
