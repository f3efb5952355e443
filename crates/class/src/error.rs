//! Why a class cannot be graded or exported.

use grader_sheet::{Row, Table};
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Something that stops the run. What concerns one student is a [`crate::Notice`] instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The output folder took no more, as on a full disk.
    #[error("cannot write {}: {cause}. Nothing is lost; run the command again when this is fixed", path.display())]
    Write {
        /// The file that keeps its old contents.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file that is not a table.
    #[error(transparent)]
    Sheet(#[from] grader_sheet::Error),
    /// Submissions that cannot be listed.
    #[error(transparent)]
    Submissions(#[from] grader_submission::Error),
    /// Any other bad input. The text names the file and the cause.
    #[error("{0}")]
    Input(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn in_file(path: &Path, why: impl fmt::Display) -> Self {
        Self::Input(format!("{}: {why}", path.display()))
    }

    pub(crate) fn in_row(table: &Table, row: &Row, why: impl fmt::Display) -> Self {
        Self::in_file(&table.path, format!("line {}: {why}", row.line))
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }
}
