//! The compiler's errors: where each belongs, and its text without any file but the student's.

use serde::Deserialize;

/// The most characters of a line, and the most lines of an error, that are shown.
pub const WIDEST: usize = 200;
const TALLEST: usize = 30;

#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    pub level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Diagnostic {
    /// Such as `E0308`. Syntax errors have none.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    /// The bytes of `file` that it points at, the main one first. For an error inside a macro,
    /// that is where the macro is used.
    pub fn positions(&self, file: &str) -> Vec<usize> {
        let mut own: Vec<&Span> = self.spans.iter().collect();
        own.sort_by_key(|span| !span.is_primary);
        let spans = own.into_iter().chain(self.children.iter().flat_map(|child| &child.spans));
        let outermost = |span| {
            std::iter::successors(Some(span), |span: &&Span| Some(&span.expansion.as_ref()?.span))
                .filter(|span| span.file_name == file)
                .last()
        };
        spans.filter_map(outermost).map(|span| span.byte_start).collect()
    }

    /// As rustc shows it, without the parts about libraries or about code after line `lines`.
    pub fn shown(&self, file: &str, lines: usize) -> String {
        let rendered = self.rendered.as_deref().unwrap_or(&self.message);
        let is_generated = |number: &str| number.trim().parse().is_ok_and(|number: usize| number > lines);
        let (mut shown, mut is_foreign) = (Vec::<&str>::new(), false);
        for line in rendered.trim_end().lines() {
            let text = line.trim_start();
            if let Some(place) = text.strip_prefix("--> ").or(text.strip_prefix("::: ")) {
                let mut parts = place.split(':');
                is_foreign = parts.next() != Some(file) || parts.next().is_some_and(is_generated);
                if is_foreign && shown.len() > 1 {
                    shown.pop_if(|heading| heading.starts_with(char::is_alphabetic));
                }
            } else if line.starts_with(char::is_alphabetic) {
                is_foreign = false;
            }
            let is_noise = ["grader_kit", "__grader", "long-type", "--verbose", "macro-backtrace", "cargo add"]
                .iter()
                .any(|word| line.contains(word));
            if !is_foreign && (!is_noise || shown.is_empty()) && !line.split('|').next().is_some_and(is_generated) {
                shown.push(line);
            }
        }
        while shown.pop_if(|line| line.trim() == "|").is_some() {}
        let shown: Vec<String> = shown.iter().take(TALLEST).map(|line| line.chars().take(WIDEST).collect()).collect();
        shown.join("\n")
    }
}
