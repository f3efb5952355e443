//! What is wrong with a formula, and where.

use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// Characters shown before, of, and after the place.
const SHOWN: usize = 50;

pub(crate) type Span = Range<usize>;
pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a formula cannot be read or evaluated.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The place, in bytes of the text that was parsed.
    pub span: Range<usize>,
    /// The reason.
    pub message: String,
}

impl Error {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        // A reason may quote the text, and must stay one line that is safe to print.
        Self { span, message: message.into().replace(char::is_control, "\u{fffd}") }
    }

    /// Two lines: the line of `text` that is at fault, then carets under the place, and the reason.
    pub fn caret(&self, text: &str) -> String {
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.ceil_char_boundary(self.span.end).clamp(start, line_end);

        let before: String = shorten(text[line_start..start].chars().rev());
        let before: String = before.chars().rev().collect();
        let place = shorten(text[start..end].chars());
        let after = shorten(text[end..line_end].chars());
        let line = format!("{before}{place}{after}");
        let (indent, carets) = (" ".repeat(before.width()), "^".repeat(place.width().max(1)));
        format!("{}\n{indent}{carets} {}", line.trim_end(), self.message)
    }
}

/// Tabs and other controls become spaces, so that the carets line up.
fn shorten(mut characters: impl Iterator<Item = char>) -> String {
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let mut shown: String = characters.by_ref().take(SHOWN).map(visible).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}
