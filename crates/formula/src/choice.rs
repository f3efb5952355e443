//! Which of a question's choices a student has typed.
//!
//! An answer chooses the one choice that it affirms. Where that is in doubt it chooses nothing, and a person looks.

use crate::read::{Kind, tokens};
use crate::tree::Dialect;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// After one of these comes a reason, which may speak of the other choices.
const REASONS: &[&str] = &["because", "since", "as", "which", "("];
/// After one of these comes another statement.
const STOPS: &[&str] = &["\n", ";", ".", "so", "while", "whereas"];
/// What follows one of these is a second guess.
const HEDGES: &[&str] = &["or", "maybe", "perhaps", "possibly", "also", "actually", "no"];
/// These deny every choice in their clause.
const NEGATIONS: &[&str] = &["not", "no", "non", "never", "neither", "nor", "cannot", "less", "fewer", "except", "!="];
/// These deny the choices that follow in their clause: `a rather than b`, `all but b`.
const CONTRASTS: &[&str] = &["than", "instead", "but", "over", "unlike", "without"];
/// A choice beside one of these is only a part of something else.
const JOINERS: &[&str] = &["and", "or", "plus", "+", "/", "<", ">"];
/// These may stand between the words of a choice: `the training set and the validation set`.
const LINKS: &[&str] = &["and", "plus", "with", "the", "set", "sets", "data", "rows"];

/// What a question lets a student choose.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Choices {
    /// The choices, as the question has them.
    pub names: Vec<String>,
    /// Other ways to type one, as (typed, choice).
    pub spellings: Vec<(String, String)>,
}

/// Words that name a choice.
struct Mention {
    choice: usize,
    words: Range<usize>,
}

/// Each way to type a choice, as its letters and digits, with that choice's position.
struct Phrases(Vec<(String, usize)>);

impl Choices {
    /// The position of the choice that `text` makes, in any letter case, with or without LaTeX.
    pub fn chosen(&self, text: &str) -> Option<usize> {
        self.names.iter().position(|name| name == text.trim()).or_else(|| Phrases::of(self).chosen(&words(text)))
    }
}

/// Words, numbers and marks, in lower case.
fn words(text: &str) -> Vec<String> {
    let word = |kind: Kind| match kind {
        Kind::Word(word) => word.to_lowercase().split_terminator('_').map(String::from).collect(),
        Kind::Number(numeral) => vec![numeral.value.to_string()],
        Kind::Mark("_" | "{" | "}") | Kind::Unknown => Vec::new(),
        Kind::Mark(mark) => vec![mark.into()],
    };
    let text = text.replace("n't", " not").replace("n’t", " not");
    tokens(&text, Dialect::Answer).unwrap_or_default().into_iter().flat_map(|token| word(token.kind)).collect()
}

fn is_any(word: &str, list: &[&str]) -> bool {
    list.contains(&word)
}

fn is_wordy(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
}

/// What two spellings share, such as `training and validation` and `train+validation`.
fn gist(words: &[String]) -> String {
    let part = |(at, word): (usize, &'_ String)| match word.as_str() {
        "-" if at == 0 => word.clone(),
        "<" | ">" | "<=" | ">=" | "!=" | "or" => word.clone(),
        _ if !is_wordy(word) || (is_any(word, LINKS) && at > 0 && at + 1 < words.len()) => String::new(),
        _ if word.len() > 4 => word.trim_end_matches("ing").trim_end_matches('s').into(),
        _ => word.clone(),
    };
    words.iter().enumerate().map(part).collect()
}

impl Phrases {
    /// No choice is typed in more words.
    const LONGEST: usize = 16;

    fn of(choices: &Choices) -> Self {
        let own = choices.names.iter().map(|name| (name, name));
        let mut phrases = Vec::new();
        for (typed, name) in own.chain(choices.spellings.iter().map(|(typed, name)| (typed, name))) {
            let Some(choice) = choices.names.iter().position(|known| known == name) else { continue };
            let turned = typed.split('+').rev().collect::<Vec<_>>().join("+");
            phrases.extend([typed, &turned].map(|typed| (gist(&words(typed)), choice)));
        }
        Self(phrases)
    }

    /// The choice that is all that these words say.
    fn whole(&self, words: &[String]) -> Option<usize> {
        let gist = gist(words);
        only(self.0.iter().filter(|(phrase, _)| *phrase == gist && !gist.is_empty()).map(|(_, choice)| *choice))
    }

    /// From left to right, each as long as it can be.
    fn mentions(&self, words: &[String]) -> Vec<Mention> {
        let (mut mentions, mut start) = (Vec::new(), 0);
        while start < words.len() {
            let ends = (start + 1..=words.len().min(start + Self::LONGEST)).rev();
            let mut runs = ends.map(|end| start..end).filter(|run| is_phrase(words, run));
            let found = runs.find_map(|run| Some(Mention { choice: self.whole(&words[run.clone()])?, words: run }));
            start = found.as_ref().map_or(start + 1, |mention| mention.words.end);
            mentions.extend(found);
        }
        mentions
    }

    fn chosen(&self, mut words: &[String]) -> Option<usize> {
        if let Some(choice) = self.whole(words) {
            return Some(choice);
        }
        if words.first().is_some_and(|first| is_any(first, &["because", "since"])) {
            words = &words[words.iter().position(|word| word == ",")?..];
        }
        let first = self.mentions(words).first()?.words.clone();
        let is_end = |word: &String| is_any(word, REASONS) || is_any(word, STOPS);
        let start = words[..first.start].iter().rposition(|word| is_any(word, STOPS)).map_or(0, |stop| stop + 1);
        let end = words[first.end..].iter().position(is_end).map_or(words.len(), |length| first.end + length);
        let (statement, rest) = (&words[start..end], &words[end..]);
        let chosen = self.affirmed(statement)?;

        let is_bare = self.whole(statement).is_some();
        let is_reason = rest.first().is_some_and(|word| is_any(word, REASONS));
        let is_second_guess = |part: &[String]| {
            let Some(other) = self.mentions(part).into_iter().find(|mention| mention.choice != chosen) else {
                return false;
            };
            let is_hedged = part[..other.words.start].iter().rev().take(4).any(|word| is_any(word, HEDGES));
            let is_added = part.first().is_some_and(|word| is_any(word, JOINERS));
            is_hedged || is_added || self.whole(part).is_some() || !(is_bare || is_reason)
        };
        (!rest.split(is_end).any(is_second_guess)).then_some(chosen)
    }

    /// The one choice that a statement mentions and does not deny.
    fn affirmed(&self, statement: &[String]) -> Option<usize> {
        let mut affirmed = Vec::new();
        for clause in statement.split(|word| word == ",") {
            let mut mentions = self.mentions(clause).into_iter().peekable();
            while let Some(Mention { choice, words }) = mentions.next() {
                let (before, after) = (&clause[..words.start], &clause[words.end..]);
                // In `a and not b`, the `not` is b's.
                let gap = mentions.peek().map_or(&[][..], |next| &clause[words.end..next.words.start]);
                let denies_next = gap.len() <= 3 && gap.iter().rev().take(2).any(|word| word == "not");
                let after = if denies_next { &[] } else { after };
                let is_denied = before.iter().chain(after).any(|word| is_any(word, NEGATIONS))
                    || before.iter().any(|word| is_any(word, CONTRASTS));
                if !is_denied && before.last().into_iter().chain(after.first()).any(|word| is_any(word, JOINERS)) {
                    return None;
                }
                affirmed.extend((!is_denied).then_some(choice));
            }
        }
        only(affirmed.into_iter())
    }
}

/// Whether these words can be a mention. The `1` of `-1` and the `one` of `leave-one-out` are not.
fn is_phrase(words: &[String], run: &Range<usize>) -> bool {
    let (before, inside, after) = (&words[..run.start], &words[run.clone()], &words[run.end..]);
    let is_number = |word: &String| word.parse::<f64>().is_ok();
    let is_cut_out = match before {
        _ if inside.iter().all(is_number) && before.last().into_iter().chain(after.first()).any(is_number) => true,
        [.., word, dash] if dash == "-" && is_wordy(word) => after.first().is_some_and(|next| next == "-"),
        [.., dash] => dash == "-" && is_number(&inside[0]),
        [] => false,
    };
    let is_unbroken = inside.iter().all(|word| is_wordy(word) || is_any(word, &["+", "-", "/"]));
    is_unbroken && !is_cut_out && is_wordy(&inside[0]) && is_wordy(&inside[inside.len() - 1])
}

/// The choice that all of these are.
fn only(mut choices: impl Iterator<Item = usize>) -> Option<usize> {
    choices.next().filter(|first| choices.all(|other| other == *first))
}
