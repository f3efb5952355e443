//! From text to tokens, with every notation's way to write a thing reduced to one.

mod glyph;
mod latex;
mod lexer;
mod names;
mod numeral;

use crate::error::Span;
use crate::tree::Numeral;
pub use glyph::{greek_name, plain};
pub use lexer::tokens;
pub use names::{rewrite, untangle};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Numeral),
    Word(String),
    /// Punctuation or an operator, in its one spelling.
    Mark(&'static str),
    /// Not an error yet: it may be in a part of an answer that is skipped.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    /// An index or step number was taken off this word.
    pub is_labelled: bool,
}

impl Token {
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, is_labelled: false }
    }

    /// The spelling of a word or a mark, and else nothing.
    pub fn text(&self) -> &str {
        match &self.kind {
            Kind::Word(word) => word,
            Kind::Mark(mark) => mark,
            Kind::Number(_) | Kind::Unknown => "",
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text())
    }

    pub fn word(&self) -> Option<&str> {
        matches!(self.kind, Kind::Word(_)).then(|| self.text())
    }

    pub fn number(&self) -> Option<Numeral> {
        match self.kind {
            Kind::Number(numeral) => Some(numeral),
            _ => None,
        }
    }

    pub fn is_number(&self, value: f64) -> bool {
        self.number().is_some_and(|numeral| numeral.value == value)
    }

    pub fn opens(&self) -> bool {
        self.is_any(&["(", "[", "{", "⟨"])
    }

    pub fn closes(&self) -> bool {
        self.is_any(&[")", "]", "}", "⟩"])
    }

    /// Whether an operand can end here.
    pub fn ends_operand(&self) -> bool {
        !matches!(self.kind, Kind::Mark(_)) || self.closes() || self.is_any(&["'", "|", "‖", "%", "†"])
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.span.end >= next.span.start
    }
}

/// The contents of the subscript or superscript that `tokens` start with, and its length.
pub fn script(tokens: &[Token]) -> Option<(&[Token], usize)> {
    if !tokens.first()?.opens() {
        return Some((&tokens[..1], 1));
    }
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        depth == 0
    })?;
    Some((&tokens[1..close], close + 1))
}

/// The places of the tokens that `is_wanted`, outside all brackets.
pub fn outside_brackets(tokens: &[Token], is_wanted: impl Fn(&Token) -> bool) -> Vec<usize> {
    let mut depth = 0usize;
    let mut is_found = |token: &Token| {
        depth = (depth + usize::from(token.opens())).saturating_sub(token.closes().into());
        depth == 0 && is_wanted(token)
    };
    (0..tokens.len()).filter(|&at| is_found(&tokens[at])).collect()
}

/// The runs of tokens between those at `cuts`.
pub fn between<'a>(tokens: &'a [Token], cuts: &[usize]) -> Vec<&'a [Token]> {
    let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut + 1));
    let ends = cuts.iter().copied().chain([tokens.len()]);
    starts.zip(ends).map(|(start, end)| &tokens[start..end]).collect()
}

/// Moves `at` past `text`, if that comes next.
fn eat(characters: &[char], at: &mut usize, text: &str) -> bool {
    let is_next = (text.chars().zip(*at..)).all(|(c, place)| characters.get(place) == Some(&c));
    if is_next {
        *at += text.chars().count();
    }
    is_next
}
