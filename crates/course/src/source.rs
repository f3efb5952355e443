//! A text file of a course, and pointing at a place in it.

use crate::problem::{Problems, unknown};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::path::Path;
use std::{fs, io};

/// Far above any spec, solution or worksheet; a larger file is there by accident.
const LARGEST_FILE: u64 = 4 << 20;

/// A text file, decoded and with `\n` line ends.
#[derive(Clone, Debug)]
pub struct Source {
    /// From the course's root.
    pub path: String,
    /// What it holds.
    pub text: String,
}

impl Source {
    /// Reads `path` under `root`, if it exists.
    pub fn find(root: &Path, path: &str) -> Result<Option<Self>, Problems> {
        let file = root.join(path);
        let bytes = match fs::metadata(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(metadata) if metadata.len() > LARGEST_FILE => {
                return Err(Problems::one(format!("{path} is larger than {} MB", LARGEST_FILE >> 20)));
            }
            _ => fs::read(&file).map_err(|error| Problems::one(format!("cannot read {path}: {error}")))?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Some(Self { path: path.into(), text }))
    }

    pub(crate) fn read(root: &Path, path: &str) -> Result<Self, Problems> {
        Self::find(root, path)?.ok_or_else(|| Problems::one(format!("{path} is missing")))
    }

    /// The file's own name.
    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }

    /// A problem with the file as a whole.
    pub fn problem(&self, message: impl AsRef<str>) -> Problems {
        Problems::one(format!("{}: {}", self.path, message.as_ref()))
    }

    /// A problem with a caret under `span`.
    pub fn problem_at(&self, span: Range<usize>, message: impl AsRef<str>) -> Problems {
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        let snippet = Snippet::source(&self.text).path(&self.path).annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR.no_name().primary_title(message.as_ref()).element(snippet)];
        Problems::one(Renderer::plain().render(&report))
    }

    /// A problem in a formula that stands somewhere `within` the file.
    pub fn formula_problem(&self, within: &Range<usize>, formula: &str, error: &grader_formula::Error) -> Problems {
        // A string with escapes differs from its text, and is then marked whole.
        let start = self.text[within.clone()].find(formula).map(|offset| within.start + offset);
        let span = start.map_or(within.clone(), |start| start + error.span.start..start + error.span.end);
        self.problem_at(span, &error.message)
    }

    /// A problem in a Rust file.
    pub(crate) fn rust_problem(&self, error: &grader_runner::SourceError) -> Problems {
        Problems::one(format!("{}:{}:{}: {}", self.path, error.line, error.column, error.message))
    }

    /// Reads the file as TOML in the current format.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Problems> {
        // The version is looked at only after a failure or by the caller, so a good file is parsed once.
        toml::from_str(&self.text).map_err(|error| {
            let version = self.text.parse::<toml::Table>().ok().and_then(|table| table.get("version")?.as_integer());
            if let Some(Err(problem)) = version.map(|version| self.require_version(version)) {
                return problem;
            }
            self.problem_at(error.span().unwrap_or(0..0), with_suggestion(error.message()))
        })
    }

    pub(crate) fn require_version(&self, version: i64) -> Result<(), Problems> {
        let known = crate::FORMAT_VERSION;
        if version == i64::from(known) {
            return Ok(());
        }
        Err(self.problem(format!(
            "its format is version {version}, and this grader reads version {known}; install a newer grader"
        )))
    }
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion.
fn with_suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(name) if message.starts_with("unknown field") => unknown("key", name, quoted),
        Some(name) if message.starts_with("unknown variant") => unknown("value", name, quoted),
        _ => message.into(),
    }
}
