//! A file as the hashes of its short runs of tokens.

use crate::tokens::{Token, functions};
use std::ops::Range;

/// Tokens in a run: about one short statement. Longer runs are broken by smaller edits.
const RUN: usize = 10;

/// What is compared of one source file. It is a few kilobytes, and holds none of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fingerprint {
    /// In the order of the file.
    pub(crate) runs: Box<[Run]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub hash: u32,
    first_line: u16,
    last_line: u16,
}

impl Run {
    pub fn lines(&self) -> Range<usize> {
        self.first_line.into()..usize::from(self.last_line) + 1
    }
}

impl Fingerprint {
    /// Reads any text, whether or not it compiles.
    pub fn of(source: &str) -> Self {
        let line = |token: &Token| token.line.try_into().unwrap_or(u16::MAX);
        let run = |tokens: &[Token]| Run {
            hash: hash_of_run(tokens),
            first_line: line(&tokens[0]),
            last_line: line(&tokens[RUN - 1]),
        };
        // No run spans two functions, so their order does not matter.
        let runs = functions(source).iter().flat_map(|function| function.windows(RUN)).map(run).collect();
        Self { runs }
    }
}

/// A name is replaced by where it first occurs in the run, so `a + a` is `b + b` but not `a + b`.
fn hash_of_run(run: &[Token]) -> u32 {
    run.iter().fold(EMPTY_HASH, |hash, token| {
        match run.iter().position(|first| token.is_renamable && first.is_renamable && first.text == token.text) {
            Some(first) => hash_more(hash, &[first as u8]),
            None => hash_more(hash, token.text.as_bytes()),
        }
    })
}

pub const EMPTY_HASH: u32 = 0x811c_9dc5;

/// FNV-1a, with a byte that no text holds after each part. Unlike std's hasher, it never changes.
pub fn hash_more(hash: u32, part: &[u8]) -> u32 {
    part.iter().chain(&[0xff]).fold(hash, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}
