//! Finds the names in an answer: `Nlambda` is two, `θ_t` is `θ`, and `∇f(θ)` may be one.

use super::{Kind, Token, numeral, script, tokens};
use crate::Vocabulary;
use crate::tree::Dialect;
use crate::vocabulary::Meaning;

/// Modules and types that a function's name may follow.
const NAMESPACES: &[&str] = &[
    "np", "numpy", "jnp", "linalg", "la", "LA", "scipy", "sp", "torch", "math", "na", "nalgebra", "DMatrix", "DVector",
    "f64",
];
/// Subscripts that say "before the step".
const OLD: &[&str] = &["old", "prev", "previous", "cur", "curr", "current"];
/// What ∇ is called on a plain keyboard.
const NABLA: &[&str] = &["gradient", "grad", "nabla"];
/// No name is longer, which keeps splitting linear.
const LONGEST_NAME: usize = 24;

struct Names<'a> {
    vocabulary: &'a Vocabulary,
    /// What the answer defines for itself.
    defined: &'a [&'a str],
    /// The `t` of `θ^{t+1} = ...`, which makes `θ^t` a step and not a transpose.
    step: Option<&'a str>,
}

/// Rewrites an answer's tokens so that each word is one name.
pub fn untangle(typed: &[Token], vocabulary: &Vocabulary, defined: &[&str], step: Option<&str>) -> Vec<Token> {
    let names = Names { vocabulary, defined, step };
    let mut spellings: Vec<(Vec<Token>, &str)> = (vocabulary.spellings.iter())
        .filter_map(|(spelling, symbol)| {
            Some((names.separate(&tokens(spelling, Dialect::Answer).ok()?), symbol.as_str()))
        })
        .filter(|(spelling, _)| !spelling.is_empty())
        .collect();
    spellings.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
    rewrite(&names.separate(typed), |rest, out| {
        let is_next = |spelling: &[Token]| {
            spelling.len() <= rest.len() && spelling.iter().zip(rest).all(|(a, b)| names.same(a, b))
        };
        let (spelling, symbol) = spellings.iter().find(|(spelling, _)| is_next(spelling))?;
        out.push(merged(&rest[..spelling.len()], symbol));
        Some(spelling.len())
    })
}

/// Offers `rule` each place in turn. It says how many tokens it has replaced, if any.
pub fn rewrite(mut rest: &[Token], rule: impl Fn(&[Token], &mut Vec<Token>) -> Option<usize>) -> Vec<Token> {
    let mut out = Vec::with_capacity(rest.len());
    while let Some(first) = rest.first() {
        let taken = rule(rest, &mut out).unwrap_or_else(|| {
            out.push(first.clone());
            1
        });
        rest = &rest[taken..];
    }
    out
}

fn merged(tokens: &[Token], name: &str) -> Token {
    Token::new(Kind::Word(name.into()), tokens[0].span.start..tokens[tokens.len() - 1].span.end)
}

/// How many tokens at the start mean nothing in a formula: `np.`, `as f64`, `::<f64>`, `vec!`.
fn code_noise(tokens: &[Token]) -> Option<usize> {
    let texts: Vec<&str> = tokens.iter().take(5).map(Token::text).collect();
    match texts[..] {
        [module, "::", "<", "f64", ">"] if NAMESPACES.contains(&module) => Some(5),
        ["::", "<", "f64", ">", ..] => Some(4),
        ["vec" | "vector" | "dvector", "", "[", ..] => Some(2),
        [module, "." | "::", ..] if NAMESPACES.contains(&module) => Some(2),
        ["as", "f64", ..] => Some(2),
        ["::", ..] => Some(1),
        _ => None,
    }
}

impl Names<'_> {
    fn meaning(&self, name: &str) -> Option<Meaning<'_>> {
        let own = self.defined.iter().find(|own| **own == name).map(|own| Meaning::Symbol(own));
        own.or_else(|| self.vocabulary.meaning(name, Dialect::Answer))
    }

    fn is_symbol(&self, name: &str) -> bool {
        matches!(self.meaning(name), Some(Meaning::Symbol(_)))
    }

    fn same(&self, one: &Token, other: &Token) -> bool {
        let meaning = |token: &Token| token.word().and_then(|word| self.meaning(word));
        one.kind == other.kind || meaning(one).is_some_and(|it| meaning(other) == Some(it))
    }

    fn separate(&self, typed: &[Token]) -> Vec<Token> {
        let split = rewrite(typed, |rest, out| {
            if let Some(length) = code_noise(rest).filter(|_| !self.is_symbol(rest[0].text())) {
                return Some(length);
            }
            let word = rest[0].word()?;
            let is_method = out.last().is_some_and(|last| last.is(".")) && crate::parse::is_method(word);
            let after_underscore = out.last().is_some_and(|last| last.is("_"));
            out.extend(self.split(&rest[0], after_underscore).filter(|_| !is_method)?);
            Some(1)
        });
        rewrite(&split, |rest, out| self.take_off_label(rest, out))
    }

    /// The word as several tokens, or `None` to leave it whole.
    fn split(&self, token: &Token, mut is_subscript: bool) -> Option<Vec<Token>> {
        let word = token.text();
        if self.meaning(word).is_some() || !word.is_ascii() {
            return None;
        }
        if let Some(of) = NABLA.iter().find_map(|nabla| Some(word.strip_prefix(nabla)?.trim_start_matches('_')))
            && (of.is_empty() || self.is_symbol(of))
        {
            let kinds = [Kind::Mark("∇")].into_iter().chain((!of.is_empty()).then(|| Kind::Word(of.into())));
            return Some(kinds.map(|kind| Token::new(kind, token.span.clone())).collect());
        }
        let mut pieces: Vec<&str> = Vec::new();
        for (index, mut part) in word.split('_').enumerate() {
            if index > 0 {
                pieces.push("_");
            }
            if is_subscript && part.len() > 1 && !OLD.contains(&part) && self.meaning(part).is_none() {
                pieces.push(&part[..1]);
                part = &part[1..];
            } else if is_subscript {
                pieces.push(std::mem::take(&mut part));
            }
            pieces.extend(self.factors(part)?);
            is_subscript = true;
        }
        // Styled letters are longer than their plain forms, and then the pieces share one place.
        let is_verbatim = token.span.len() == word.len();
        let mut start = token.span.start;
        let to_token = |piece: &str| {
            start += piece.len();
            let kind = match numeral::read(&piece.chars().collect::<Vec<_>>()) {
                Some((numeral, length)) if length == piece.len() => Kind::Number(numeral),
                _ if piece == "_" => Kind::Mark("_"),
                _ => Kind::Word(piece.into()),
            };
            Token::new(kind, if is_verbatim { start - piece.len()..start } else { token.span.clone() })
        };
        Some(pieces.into_iter().filter(|piece| !piece.is_empty()).map(to_token).collect())
    }

    /// The fewest known names that spell `word`.
    fn factors<'w>(&self, word: &'w str) -> Option<Vec<&'w str>> {
        // A digit at the end, as in `x2`, may be a lost power or a lost index.
        let is_factor = |start: usize, end: usize| {
            let piece = &word[start..end];
            let is_inner_digit = piece.len() == 1 && end < word.len() && piece.as_bytes()[0].is_ascii_digit();
            is_inner_digit || piece == "T" || (piece != "e" && self.meaning(piece).is_some())
        };
        // For each start, the fewest pieces from there on and where the first one ends.
        let mut best = vec![None; word.len() + 1];
        best[word.len()] = Some((0, word.len()));
        for start in (0..word.len()).rev() {
            let ends = (start + 1..=word.len().min(start + LONGEST_NAME)).rev();
            let ways =
                ends.filter_map(|end| best[end].filter(|_| is_factor(start, end)).map(|(count, _)| (count + 1, end)));
            best[start] = ways.min_by_key(|&(count, _)| count);
        }
        let (mut pieces, mut start) = (Vec::new(), 0);
        while start < word.len() {
            let (_, end) = best[start]?;
            pieces.push(&word[start..end]);
            start = end;
        }
        Some(pieces)
    }

    fn take_off_label(&self, rest: &[Token], out: &mut Vec<Token>) -> Option<usize> {
        let [name, mark, after @ ..] = rest else {
            return None;
        };
        let (inside, length) = match mark.text() {
            "_" | "^" => script(after).map(|(inside, length)| (inside, length + 2))?,
            "[" | "(" => script(&rest[1..]).map(|(inside, length)| (inside, length + 1))?,
            _ => return None,
        };
        if let ("_", [only]) = (mark.text(), inside) {
            let subscript = only.number().map_or(only.text().into(), |numeral| numeral.value.to_string());
            let joined = format!("{}_{subscript}", name.text());
            if self.meaning(&joined).is_some() {
                out.push(merged(&rest[..length], &joined));
                return Some(length);
            }
        }
        if mark.is("_") && (name.is("∇") || self.meaning(name.text()) == Some(Meaning::Expectation)) {
            out.push(name.clone());
            return Some(length);
        }
        let is_bracketed = rest[..length].iter().any(|token| token.is("("));
        let letter = match inside {
            [open, label @ .., close] if open.is("(") && close.is(")") => label_of(label)?,
            label => label_of(label)?,
        };
        let is_free = !self.is_symbol(letter);
        let is_label = match mark.text() {
            "_" => true,
            "^" => self.step == Some(letter) || OLD.contains(&letter) || (is_bracketed && is_free),
            _ => is_free,
        };
        (is_label && self.is_symbol(name.text())).then(|| {
            out.push(Token { is_labelled: true, ..merged(&rest[..length], name.text()) });
            length
        })
    }
}

/// The letter of an index such as `i` or `t-1`.
fn label_of(tokens: &[Token]) -> Option<&str> {
    let letter = match tokens {
        [letter] => letter,
        [letter, minus, one] if minus.is("-") && one.is_number(1.0) => letter,
        _ => return None,
    };
    letter.word().filter(|word| ["i", "j", "k", "n", "t"].contains(word) || OLD.contains(word))
}
