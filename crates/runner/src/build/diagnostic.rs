//! The compiler's errors: where each belongs, and its text without any file but the student's.

use serde::Deserialize;

/// A student's own build fails on this lint. `--cap-lints` would let the evaluation run on.
pub const ENDLESS_CONSTANT: &str = "long_running_const_eval";
/// The most characters of a line, and the most lines of an error, that are shown.
pub const WIDEST: usize = 200;
const TALLEST: usize = 30;
/// Lines about generated code, or with advice that a student cannot take.
const NOISE: [&str; 6] = ["grader_kit", "__grader", "long-type", "--verbose", "macro-backtrace", "cargo add"];
/// Opens a list that, with nalgebra, is all of SIMD and complex numbers.
const OTHER_TYPES: &str = "other types implement";
/// Applied in order.
const FAMILIAR: [(&str, &str); 5] = [
    ("grader_kit::", ""),
    ("nalgebra::", ""),
    ("Matrix<f64, Dyn, Dyn, VecStorage<f64, Dyn, Dyn>>", "DMatrix<f64>"),
    ("Matrix<f64, Dyn, Const<1>, VecStorage<f64, Dyn, Const<1>>>", "DVector<f64>"),
    ("Matrix<f64, Const<1>, Dyn, VecStorage<f64, Const<1>, Dyn>>", "RowDVector<f64>"),
];

#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    level: String,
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
    /// Whether it stops the build, and is not just the count of those that do.
    pub fn is_error(&self) -> bool {
        self.level == "error" && !self.message.starts_with("aborting due to") || self.code() == ENDLESS_CONSTANT
    }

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
        let (mut shown, mut is_foreign) = (Vec::<String>::new(), false);
        for line in rendered.trim_end().lines() {
            let text = line.trim_start();
            if let Some(place) = text.strip_prefix("--> ").or(text.strip_prefix("::: ")) {
                let mut parts = place.split(':');
                is_foreign = parts.next() != Some(file) || parts.next().and_then(number) > Some(lines);
                if is_foreign && shown.len() > 1 {
                    shown.pop_if(|heading| heading.starts_with(char::is_alphabetic));
                }
            } else if line.starts_with(char::is_alphabetic) || text.starts_with("= ") && !is_foreign {
                is_foreign = text.contains(OTHER_TYPES) && !shown.is_empty();
            }
            let quoted = number(text);
            let line = if quoted.is_some() { line.into() } else { with_familiar_names(line) };
            let is_noise = !shown.is_empty() && NOISE.iter().any(|word| line.contains(word));
            if !is_foreign && !is_noise && quoted <= Some(lines) {
                shown.push(line.chars().take(WIDEST).collect());
            }
        }
        while shown.pop_if(|line| line.trim() == "|").is_some() {}
        shown.truncate(TALLEST);
        shown.join("\n")
    }
}

/// The line number that the text starts with.
fn number(text: &str) -> Option<usize> {
    text.split(' ').next()?.parse().ok()
}

fn with_familiar_names(line: &str) -> String {
    FAMILIAR.iter().fold(line.into(), |line: String, (spelled_out, familiar)| line.replace(spelled_out, familiar))
}
