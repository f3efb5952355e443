//! Ranks pairs of submissions by the rare things that they share.
//!
//! Right solutions to a short exercise are alike, so likeness alone shows nothing. Each shared run of
//! code, and each shared wrong answer, counts by how few others in the class have it.

mod answers;
mod fingerprint;
mod index;
mod passages;
mod rank;
mod tokens;

pub use fingerprint::Fingerprint;
pub use rank::{Pair, Submission, pairs};
