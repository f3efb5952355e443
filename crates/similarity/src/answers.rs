//! How much it says that two students give the same wrong answer.

use crate::fingerprint::{EMPTY_HASH, hash_more};

/// The most that one answer adds to a score.
const MOST_EVIDENCE: f64 = 0.4;
/// From this many characters, an answer is unlikely to be hit on twice.
const TELLING_LENGTH: f64 = 7.0;
/// A wrong choice is one of very few.
const CHOICE_EVIDENCE: f64 = 0.02;

fn squeezed(text: &str) -> String {
    text.to_lowercase().replace(|c: char| c.is_whitespace() || "*$`".contains(c), "")
}

/// The same for answers that differ only in spacing, letter case or signs of multiplication.
pub fn feature((key, text): &(String, String)) -> u32 {
    hash_more(hash_more(EMPTY_HASH, key.as_bytes()), squeezed(text).as_bytes())
}

/// From 0 to 1: what sharing this answer would show, if nobody else had it.
pub fn evidence(text: &str) -> f64 {
    let text = squeezed(text);
    match text.chars().count() {
        0 => 0.0,
        1..=2 => CHOICE_EVIDENCE,
        _ if text.chars().all(|c| c.is_alphabetic() || c == '+') => CHOICE_EVIDENCE,
        length => MOST_EVIDENCE * (length as f64 / TELLING_LENGTH).min(1.0),
    }
}
