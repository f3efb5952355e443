//! What a student wrote in an answer: shown as typed, with its maths typeset and its direction found.
//!
//! It is not read as Markdown, which would turn `2*a*b` into `2ab` and join the lines of a proof.

use crate::maths;
use maud::{Markup, html};

/// What opens a formula, what closes it, and whether it stands on a line of its own.
const DELIMITERS: [(&str, &str, bool); 4] =
    [("$$", "$$", true), (r"\[", r"\]", true), (r"\(", r"\)", false), ("$", "$", false)];
/// Hebrew about maths is full of Latin terms and symbols, so one Hebrew letter outweighs this many,
/// or half as many in a line that starts in Latin.
const LATIN_PER_HEBREW: usize = 4;

#[derive(Default)]
struct Line {
    words: String,
    html: String,
}

impl Line {
    fn push(&mut self, text: &str) {
        self.words.push_str(text);
        self.html.push_str(&html! { (text) }.0);
    }
}

/// Free text, line by line, each in its own direction.
pub fn prose(text: &str) -> Markup {
    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some((latex, is_block, after)) = formula(rest) {
            line.html.push_str(&maths::typeset(latex, is_block).0);
            rest = after;
            continue;
        }
        let length = if rest.starts_with(r"\$") { 2 } else { first.len_utf8() };
        match first {
            '\n' => lines.push(std::mem::take(&mut line)),
            _ => line.push(&visible(&rest[..length])),
        }
        rest = &rest[length..];
    }
    lines.push(line);
    html! {
        .prose { @for line in lines { div dir=(direction(&line.words)) { (maud::PreEscaped(line.html)) } } }
    }
}

/// The formula that the text starts with, whether it is a block, and what follows it.
fn formula(text: &str) -> Option<(&str, bool, &str)> {
    let (opens, closes, is_block) = DELIMITERS.into_iter().find(|(opens, ..)| text.starts_with(opens))?;
    let inside = &text[opens.len()..];
    let end = inside[..inside.floor_char_boundary(maths::LONGEST)].find(closes)?;
    let (latex, after) = (&inside[..end], &inside[end + closes.len()..]);
    // "$5 or $6" is about money, and a stray dollar must not swallow the lines below it.
    let is_stray = opens == "$" && (latex.contains('\n') || after.starts_with(|c: char| c.is_ascii_digit()));
    (!is_stray).then_some((latex, is_block, after))
}

/// `rtl` for text that is mainly Hebrew or Arabic, even if it starts with a term such as "LASSO".
pub(crate) fn direction(text: &str) -> &'static str {
    let rightward = text.chars().filter(char::is_ascii_alphabetic).count();
    let leftward = text.chars().filter(|c| matches!(c, '\u{5d0}'..='\u{6ff}')).count();
    let starts_in_latin = text.chars().find(|c| c.is_alphabetic()).is_some_and(|first| first.is_ascii());
    let weight = if starts_in_latin { LATIN_PER_HEBREW / 2 } else { LATIN_PER_HEBREW };
    if leftward * weight > rightward { "rtl" } else { "ltr" }
}

/// The text with its control characters, and those that reorder text, written as escapes.
pub(crate) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\r' => {}
            '\n' | '\t' => shown.push(c),
            _ if c.is_control() || matches!(c, '\u{202d}' | '\u{202e}') => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn html_markdown_and_escapes_stay_as_typed() {
        let html = prose("<script>x</script> 2*a*b [link](page) \x1b[2J").0;
        assert!(html.contains(r"&lt;script&gt;x&lt;/script&gt; 2*a*b [link](page) \u{1b}[2J"), "{html}");
    }

    #[test]
    fn each_line_has_its_own_direction() {
        let html = prose("LASSO נותן אפסים $\\theta_i = \\text{zero}$\n(X'X + I) t = X'y").0;
        assert!(html.contains(r#"<div dir="rtl">LASSO"#), "{html}");
        assert!(html.contains(r#"<div dir="ltr">(X'X"#), "{html}");
    }

    #[test]
    fn maths_is_found_in_each_of_its_delimiters_but_not_in_prices() {
        assert_eq!(prose("$a$ $$b\n+c$$ \\(d\\) \\[e\\]").0.matches("<math").count(), 4);
        assert_eq!(prose("$5 or $6\nand \\$x\\$").0.matches("<math").count(), 0);
    }
}
