//! Why a file could not be read.

use std::path::{Path, PathBuf};

/// A problem, and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a file. Lines count from 1, and the file's own text is shown escaped.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum Problem {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Csv(#[from] csv::Error),
    #[error("the file is larger than the limit of {0} MB")]
    TooLarge(u64),
    #[error("the file is not text in UTF-8; in the spreadsheet, save it as \"CSV UTF-8\"")]
    NotText,
    #[error("the file is empty")]
    Empty,
    #[error("there is no column {name:?}; the header on line {line} has {found}")]
    MissingColumn { name: String, line: u64, found: String },
    #[error("two columns are called {0:?}; rename one")]
    RepeatedColumn(String),
    #[error(
        "line {line} has {cells} cells, but the header has {columns}; \
         a cell that holds {separator:?} must be in quotes"
    )]
    LongRow { line: u64, cells: usize, columns: usize, separator: char },
    #[error("line {0} opens a quote that is never closed")]
    OpenQuote(u64),
    #[error("line {line} has nothing in column {column:?}; fill it in or delete the row")]
    EmptyCell { line: u64, column: String },
    #[error("line {line}, column {column:?}: {cell:?} is not a finite number")]
    NotANumber { line: u64, column: String, cell: String },
    #[error(
        "line {line}, column {column:?}: the mark in {cell:?} could be decimal or could separate \
         thousands; save the file with commas between cells, decimal points and no thousands marks"
    )]
    AmbiguousNumber { line: u64, column: String, cell: String },
    #[error(
        "column {column:?} has a decimal point on line {point} and a decimal comma on line \
         {comma}; use one of them throughout"
    )]
    MixedMarks { column: String, point: u64, comma: u64 },
}

impl Problem {
    pub(crate) fn of(self, path: &Path) -> Error {
        Error { path: path.to_owned(), problem: self }
    }
}

/// As much of a cell as a message has room for.
pub(crate) fn excerpt(cell: &str) -> String {
    match cell.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &cell[..end]),
        None => cell.to_owned(),
    }
}
