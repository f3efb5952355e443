//! What can be told about a Rust file without compiling it.

mod derive;
mod outline;
mod reach;
mod signature;

pub use derive::{overlay, starter};
pub use outline::{Item, Kind, Outline};
pub use reach::{Graph, uses};
pub use signature::{Signature, Type, signatures};

use std::ops::Range;

/// A problem in a file of the course's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct SourceError {
    /// From 1.
    pub line: usize,
    /// From 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

impl From<syn::Error> for SourceError {
    fn from(error: syn::Error) -> Self {
        let start = error.span().start();
        let unpaired = "a bracket or a quote here has no partner";
        let message = error.to_string().replace("cannot parse string into token stream", unpaired);
        Self { line: start.line, column: start.column + 1, message }
    }
}

/// A stretch of text, and what replaces it.
pub type Edit = (Range<usize>, String);

/// Applies the edits. Of two that overlap, the one that starts first, or else the wider, wins.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    let (mut result, mut done) = (String::new(), 0);
    for (span, replacement) in edits {
        if span.start >= done {
            result += &text[done..span.start];
            result += &replacement;
            done = span.end;
        }
    }
    result + &text[done..]
}
