//! Which of a question's choices a student has typed.

use crate::read::{Kind, tokens};
use crate::tree::Dialect;

/// Words that may stand around a choice without changing it. Any other word might: "not", "or", "less".
const FILLER: &[&str] = &[
    "a",
    "an",
    "the",
    "it",
    "its",
    "is",
    "be",
    "will",
    "would",
    "should",
    "becomes",
    "gets",
    "goes",
    "stays",
    "remains",
    "i",
    "think",
    "my",
    "answer",
    "use",
    "on",
    "of",
    "both",
    "and",
    "plus",
    "together",
    "combined",
    "one",
    "term",
    "error",
    "errors",
    "order",
    "model",
    "set",
    "sets",
    "data",
    "rows",
    "penalty",
    "norm",
    "regularization",
    "regularisation",
];
/// After one of these comes a reason, which is not read.
const REASONS: &[&str] = &["because", "since", "as", "so", "which", "(", "\n", ";", "."];
/// A "reason" that starts so is a second guess.
const HEDGES: &[&str] = &["or", "and", "maybe", "perhaps", "possibly", "also", "plus", "+", "no", "actually"];

/// The position of the choice that `text` names, in any letter case, with or without LaTeX.
pub fn choice(text: &str, choices: &[String]) -> Option<usize> {
    if let Some(at) = choices.iter().position(|choice| choice == text.trim()) {
        return Some(at);
    }
    let choices: Vec<Vec<String>> = choices.iter().map(|choice| words(choice)).collect();
    let typed = words(text);
    let named = |typed: &[String]| {
        let only = |same: &dyn Fn(&[String]) -> bool| {
            let mut found = (0..choices.len()).filter(|&at| same(&choices[at]));
            found.next().filter(|_| found.next().is_none())
        };
        only(&|choice| choice == typed)
            .or_else(|| only(&|choice| !gist(choice, &[]).is_empty() && gist(choice, choice) == gist(typed, choice)))
    };
    named(&typed).or_else(|| {
        let starts_reason =
            |at: &usize| REASONS.contains(&typed[*at].as_str()) || (typed[*at] == "-" && typed.len() > at + 2);
        let cut = (1..typed.len()).find(starts_reason)?;
        let reason: Vec<String> =
            typed[cut + 1..].iter().skip_while(|word| REASONS.contains(&word.as_str())).cloned().collect();
        let chosen = named(&typed[..cut])?;
        let is_hedge = reason.first().is_some_and(|word| HEDGES.contains(&word.as_str()))
            || named(&reason).is_some_and(|other| other != chosen);
        (!is_hedge).then_some(chosen)
    })
}

/// Words, numbers and marks, in lower case.
fn words(text: &str) -> Vec<String> {
    let word = |kind: Kind| match kind {
        Kind::Word(word) => word.to_lowercase().split('_').map(String::from).collect(),
        Kind::Number(numeral) => vec![numeral.value.to_string()],
        Kind::Mark(mark) => vec![mark.into()],
        Kind::Unknown => Vec::new(),
    };
    tokens(text, Dialect::Answer).unwrap_or_default().into_iter().flat_map(|token| word(token.kind)).collect()
}

/// The letters and digits that carry the meaning, as those of `choice` would be spelt.
fn gist(words: &[String], choice: &[String]) -> String {
    let mut gist = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let stem = ["ing", "s"]
            .iter()
            .filter_map(|ending| word.strip_suffix(ending))
            .find(|stem| choice.iter().any(|own| own == stem));
        let is_filler = FILLER.contains(&word.as_str()) && !choice.contains(word) && !choice.is_empty();
        let is_sign = at == 0 && word == "-" && words.get(1).is_some_and(|next| next.parse::<f64>().is_ok());
        if is_sign
            || ["<", ">", "!="].contains(&word.as_str())
            || (word.starts_with(char::is_alphanumeric) && !is_filler)
        {
            gist.push(stem.filter(|_| !choice.contains(word)).unwrap_or(word));
        }
    }
    // The parts of `a+b` come in any order.
    if matches!(choice, [_, plus, _] if plus == "+") {
        gist.sort_unstable();
    }
    gist.concat()
}
