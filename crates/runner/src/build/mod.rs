//! From a file to a program, through the cache.

mod compiler;
mod diagnostic;
mod draft;
mod glue;
mod salvage;
mod state;
mod tool;

use crate::error::{Error, Result};
use crate::kit::{self, Kit};
use crate::limits::KB;
use crate::{Failure, Limits, Runner, Session, Signature, cache};
use compiler::{Compiler, Outcome, Profile};
use draft::Draft;
use glue::Fit;
use grader_report::Status;
use std::sync::{Arc, LazyLock};

/// A cached build is only as good as the code that made it.
static RECIPE: LazyLock<blake3::Hash> = LazyLock::new(|| {
    cache::key(&[
        include_str!("mod.rs"),
        include_str!("compiler.rs"),
        include_str!("diagnostic.rs"),
        include_str!("draft.rs"),
        include_str!("glue.rs"),
        include_str!("salvage.rs"),
        include_str!("tool.rs"),
        include_str!("../limits.rs"),
        include_str!("../source/mod.rs"),
        include_str!("../source/outline.rs"),
        include_str!("../source/reach.rs"),
        include_str!("../source/signature.rs"),
    ])
});

/// What to build.
#[derive(Clone, Copy, Debug)]
pub struct Build<'a> {
    /// The name that errors and panics point at.
    pub file_name: &'a str,
    /// The whole crate.
    pub source: &'a str,
    /// The functions that will be called.
    pub functions: &'a [Signature],
    /// For the build, and for the program's sessions.
    pub limits: Limits,
    /// Whether to get ready for [`Program::with_forwarding`], which then seldom needs a build of its own.
    pub forwarding: bool,
    /// Slower to build, faster to run.
    pub optimised: bool,
    /// Keeps the compiler's state for this owner's next edit.
    pub incremental: Option<&'a str>,
}

/// As much of a file as compiles.
#[derive(Clone)]
pub struct Program(Arc<Built>);

struct Built {
    runner: Runner,
    file_name: String,
    source: String,
    functions: Vec<Signature>,
    limits: Limits,
    draft: Draft,
    /// Absent if nothing could be built.
    library: Option<Vec<u8>>,
}

pub fn program(runner: &Runner, build: &Build) -> Result<Program> {
    let file_name = plain_name(build.file_name);
    let build = &Build { file_name: &file_name, source: build.source.trim_start_matches('\u{feff}'), ..*build };
    let profile = if build.optimised { Profile::Optimised } else { Profile::Quick };
    let (draft, library) = if build.source.len() as u64 > u64::from(build.limits.source_kb) * KB {
        (Draft::new("").abandoned(build.functions, &build.limits.reached(Status::SourceLimit)), None)
    } else {
        cached(runner, build, profile, None, |compiler| salvage::compile(compiler, build))?
    };
    Ok(Program::new(runner, build, draft, library))
}

/// The name as a file of the job's folder that no tool can take for an option.
fn plain_name(file_name: &str) -> String {
    let name = file_name.rsplit('/').next().unwrap_or_default().trim_start_matches(['-', '@', '.']);
    format!("{}.rs", name.strip_suffix(".rs").unwrap_or(name))
}

type Product = (Draft, Option<Vec<u8>>);

/// `draft` is the text that `make` starts from, if that is not the source.
fn cached(
    runner: &Runner,
    build: &Build,
    profile: Profile,
    draft: Option<&str>,
    make: impl FnOnce(&mut Compiler) -> Result<Product>,
) -> Result<Product> {
    let recipe = (*RECIPE.as_bytes(), *kit::identity(&runner.0.toolchain).as_bytes(), runner.isolation().to_string());
    let key = cache::key(&(recipe, build.file_name, build.source, build.functions, build.forwarding, profile, draft));
    if let Some(product) = runner.cache().load(&key) {
        return Ok(product);
    }
    let kit = runner.kit()?;
    let mut compiler = Compiler::new(runner, &kit, build, profile)?;
    let product = make(&mut compiler).inspect_err(|_| kit.inspect())?;
    // Giving up on a file can be a matter of time, and so of the limits.
    if compiler.is_repeatable() && product.1.is_some() {
        runner.cache().store(&key, &product);
    }
    Ok(product)
}

/// Wraps every function that can be. One that its callers use with other types cannot.
fn forwarding(compiler: &mut Compiler, build: &Build, draft: &Draft) -> Result<Product> {
    let mut attempt = |wrapped: &[usize]| {
        let text = draft.wrapped(build.functions, wrapped, Fit::Loose);
        Ok::<_, Error>(match compiler.compile(&text)? {
            Outcome::Built(library) => Some(library),
            _ => None,
        })
    };
    let mut library = attempt(&(0..build.functions.len()).collect::<Vec<_>>())?;
    if library.is_none() {
        let mut wrapped = Vec::new();
        library = attempt(&wrapped)?;
        for function in 0..build.functions.len() {
            wrapped.push(function);
            match attempt(&wrapped)? {
                Some(built) => library = Some(built),
                None => drop(wrapped.pop()),
            }
        }
    }
    let library =
        library.ok_or_else(|| Error::Machine(format!("{} compiled once, but not a second time.", build.file_name)))?;
    Ok((Draft { forwards: true, ..draft.clone() }, Some(library)))
}

impl Program {
    fn new(runner: &Runner, build: &Build, draft: Draft, library: Option<Vec<u8>>) -> Self {
        Self(Arc::new(Built {
            runner: runner.clone(),
            file_name: build.file_name.into(),
            source: build.source.into(),
            functions: build.functions.into(),
            limits: build.limits,
            draft,
            library,
        }))
    }

    /// Why the function cannot be called: it is missing, has other types, or does not compile.
    pub fn problem(&self, function: &str) -> Option<&Failure> {
        self.0.draft.problems.get(function)
    }

    /// Why the first part that was cut out of the file does not compile.
    pub fn first_error(&self) -> Option<&Failure> {
        self.0.draft.gaps.iter().find(|gap| gap.status == Status::CompileError)
    }

    /// Whether the file is not Rust as a whole. Parts of it may still have been built.
    pub fn unparsable(&self) -> bool {
        self.0.draft.is_unparsable
    }

    /// A process to call it in, which starts with the first call.
    pub fn session(&self) -> Session {
        Session::new(self.clone(), false)
    }

    /// The same code, in which the solution can stand in for functions: see [`crate::Forward`].
    pub fn with_forwarding(&self) -> Result<Self> {
        if self.0.draft.forwards || self.0.library.is_none() {
            return Ok(self.clone());
        }
        self.rebuilt(Profile::Quick, |compiler, build| forwarding(compiler, build, &self.0.draft))
    }

    pub(crate) fn with_line_tables(&self) -> Result<Self> {
        let draft = &self.0.draft;
        self.rebuilt(Profile::LineTables, |compiler, build| {
            Ok(match compiler.compile(&draft.plain(build.functions))? {
                Outcome::Built(library) => (draft.clone(), Some(library)),
                _ => (draft.clone(), None),
            })
        })
    }

    fn rebuilt(&self, profile: Profile, make: impl FnOnce(&mut Compiler, &Build) -> Result<Product>) -> Result<Self> {
        let Built { runner, file_name, source, functions, limits, draft, .. } = &*self.0;
        let limits = *limits;
        let build =
            Build { file_name, source, functions, limits, forwarding: false, optimised: false, incremental: None };
        let (draft, library) = cached(runner, &build, profile, Some(&draft.text), |compiler| make(compiler, &build))?;
        Ok(Self::new(runner, &build, draft, library))
    }

    /// The place and text of a line, if the student wrote it.
    pub(crate) fn quote(&self, line: usize) -> Option<String> {
        let text: String =
            self.0.source.lines().nth(line.checked_sub(1)?)?.trim().chars().take(diagnostic::WIDEST).collect();
        Some(format!("{}:{line}: {text}", self.0.file_name))
    }

    pub(crate) fn number(&self, function: &str) -> Result<usize> {
        let number = self.0.functions.iter().position(|signature| signature.name == function);
        number.ok_or_else(|| Error::UnknownFunction(function.into()))
    }

    pub(crate) fn gap(&self, number: usize) -> Option<&Failure> {
        self.0.draft.gaps.get(number)
    }

    pub(crate) fn kit(&self) -> Result<Arc<Kit>> {
        self.0.runner.kit()
    }

    pub(crate) fn library(&self) -> Option<&[u8]> {
        self.0.library.as_deref()
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.0.limits
    }

    pub(crate) fn functions(&self) -> &[Signature] {
        &self.0.functions
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.0.file_name
    }
}
