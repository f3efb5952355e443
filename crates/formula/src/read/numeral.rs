//! Reads one number: `12`, `1.67`, `.5`, `4.47e-1`, `1.666...`, `1.(6)`, `1.\overline{6}`.

use super::glyph::MACRON;
use crate::tree::Numeral;

/// Digits past which a repeating decimal no longer changes an `f64`.
const REPEATED_DIGITS: usize = 20;

struct Cursor<'a> {
    characters: &'a [char],
    at: usize,
}

impl Cursor<'_> {
    fn eat(&mut self, text: &str) -> bool {
        super::eat(self.characters, &mut self.at, text)
    }

    fn digits(&mut self) -> String {
        let digits: String = self.characters[self.at..].iter().take_while(|c| c.is_ascii_digit()).collect();
        self.at += digits.len();
        digits
    }

    /// Runs `read`, and goes back if it finds nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        self.at = if found.is_some() { self.at } else { start };
        found
    }

    /// A point that starts `.*`, `...` or a method is not this number's.
    fn point(&mut self) -> Option<()> {
        let is_point = self.eat(".") || self.eat("{,}");
        let next = self.characters.get(self.at).copied().unwrap_or(' ');
        (is_point && !next.is_alphabetic() && !"*/^.".contains(next)).then_some(())
    }

    fn repetend(&mut self) -> Option<String> {
        let brackets = [("(", ")"), ("\\overline{", "}"), ("\\bar{", "}"), ("\\dot{", "}")];
        let (_, close) = brackets.into_iter().find(|(open, _)| self.eat(open))?;
        let digits = self.digits();
        (!digits.is_empty() && self.eat(close)).then_some(digits)
    }

    fn exponent(&mut self) -> Option<String> {
        let sign = ["e-", "E-", "e+", "E+", "e", "E"].into_iter().find(|sign| self.eat(sign))?;
        let digits = self.digits();
        (!digits.is_empty()).then(|| format!("{sign}{digits}"))
    }
}

/// The number that `characters` start with, and how many of them it takes.
pub fn read(characters: &[char]) -> Option<(Numeral, usize)> {
    let mut cursor = Cursor { characters, at: 0 };
    let whole = cursor.digits();
    let has_point = cursor.attempt(Cursor::point).is_some();
    let mut fraction = cursor.digits();
    if whole.is_empty() && (fraction.is_empty() || characters[0] != '.') {
        return None;
    }
    let repetend = if !has_point {
        None
    } else if cursor.eat(&MACRON.to_string()) {
        fraction.pop().map(String::from)
    } else {
        cursor.attempt(Cursor::repetend)
    };
    fraction += &repetend.unwrap_or_default().repeat(REPEATED_DIGITS);
    let is_cut = has_point && ["...", "..", "\\ldots", "\\dots", "\\cdots"].iter().any(|dots| cursor.eat(dots));
    let exponent = cursor.attempt(Cursor::exponent).unwrap_or_default();
    let _ = cursor.eat("_f64") || cursor.eat("f64");
    let numeral = Numeral {
        value: format!("0{whole}.{fraction}0{exponent}").parse().ok()?,
        is_whole: !has_point && exponent.is_empty(),
        digits: format!("{whole}{fraction}").trim_start_matches('0').len(),
        is_cut,
    };
    Some((numeral, cursor.at))
}
