//! Formulas as students type them.

use crate::{Inputs, each, is_close};
use grader_formula::{Error, Formula, Vocabulary};
use grader_value::Value;

/// The symbols of a question.
pub struct Question {
    inputs: Inputs,
    vocabulary: Vocabulary,
}

impl Question {
    /// The question of the tutorial that has this solution.
    pub fn solved_by(solution: &str) -> Self {
        let inputs = Inputs::new(if solution.contains('X') {
            &[
                ("X", "[[1, 6, -2], [3, 1, 0.5], [-1, 4, 2], [2, 0, 1], [0.3, -2, 5]]"),
                ("y", "[4, 2, 5, -1, 0.7]"),
                ("N", "5"),
                ("lambda", "0.3"),
                ("w", "[1, 2.5, 4]"),
                ("W", "diag(w)"),
            ][..if solution.contains('W') { 6 } else { 4 }]
        } else if solution.contains("theta") {
            &[("theta", "[1.5, -2, 3]"), ("f", "7"), ("g", "[-1, 0.5, 4]"), ("eta", "0.25"), ("lambda", "1.7")]
        } else {
            &[("x", "[1, -3, 4.5, 8]"), ("a", "-2")]
        });
        let mut vocabulary = Vocabulary { functions: Vec::new(), ..inputs.vocabulary() };
        vocabulary.random.extend(vocabulary.symbols.iter().find(|symbol| *symbol == "x").cloned());
        if solution.contains("theta") {
            let spellings = [("f(θ)", "f"), ("∇f(θ)", "g"), ("∇f", "g"), ("f'(θ)", "g")];
            vocabulary.spellings = spellings.map(|(typed, symbol)| (typed.into(), symbol.into())).into();
        }
        Self { inputs, vocabulary }
    }

    pub fn answer(&mut self, text: &str) -> Result<Value, Error> {
        Formula::parse_answer(text, &self.vocabulary)?.eval(&mut self.inputs)
    }
}

pub const RIDGE: &str = "inv(X'X + N lambda I) X'y";

/// Each line of `answers.txt` under this verdict, with its solution.
pub fn listed(verdict: &str) -> Vec<(&'static str, String)> {
    let sections = include_str!("answers.txt").split("\n== ").filter_map(|section| section.strip_prefix(verdict));
    let answers = |section: &'static str| {
        let (solution, lines) = section.split_once('\n').unwrap();
        lines.lines().map(|line| (solution.trim(), line.replace('⏎', "\n")))
    };
    sections.flat_map(answers).collect()
}

/// Whether `text` equals the solution, which is worked out as a spec where a spec can say it.
pub fn is_right(solution: &str, text: &str) -> Result<bool, Error> {
    let mut question = Question::solved_by(solution);
    let expected = question.inputs.spec(&solution.replace("E[", "mean(").replace(']', ")")).unwrap();
    Ok(is_close(&question.answer(text)?, &expected))
}

#[test]
fn a_right_formula_passes_in_every_notation() {
    each(listed("right"), |(solution, text)| match is_right(solution, &text) {
        Ok(is_right) => (!is_right).then(|| format!("{text}\n  has another value")),
        Err(error) => Some(error.caret(&text)),
    });
}

#[test]
fn no_leniency_lets_a_wrong_formula_pass() {
    each(listed("wrong"), |(solution, text)| (is_right(solution, &text) == Ok(true)).then_some(text));
}

#[test]
fn what_a_word_processor_does_to_a_formula_changes_nothing() {
    each(listed("right"), |(solution, text)| {
        let spaced = text.replace(' ', "\u{a0}").replace('\n', "\r\n");
        let saved = format!("\u{feff}{}\u{200b}\r\n", spaced.replace('\'', "’").replace('-', "–"));
        (is_right(solution, &saved) != Ok(true)).then_some(saved)
    });
}

#[test]
fn a_fault_gets_its_place_and_reason() {
    let cases = [
        ("inv(X'X + N lambda I X'y", "(", "never closed"),
        ("inv(X'X + N lambda I)) X'y", ")", "closes nothing"),
        ("(XᵀX + NαI)⁻¹Xᵀy", "α", "not known here"),
        ("(XᵀX + NλI)⁻¹Xy", "(XᵀX + NλI)⁻¹X", "inner sizes, 3 and 5"),
        ("inv(X'X + N lambda) X'y", "X'X + N lambda", "identity matrix missing"),
        (r"\frac{X^T y}{X^T X}", r"\frac{X^T y}{X^T X}", "multiply by its inverse"),
        ("X^-1 y", "X^-1", "only a square matrix"),
        ("X'y +", "", "missing at the end"),
        ("X'y ? y", "?", "no meaning"),
        ("y / (N - 5)", "y / (N - 5)", "divides by zero"),
    ];
    each(cases, |(text, place, reason)| {
        let error = Question::solved_by(RIDGE).answer(text).unwrap_err();
        let is_apt = &text[error.span.clone()] == place && error.message.contains(reason);
        (!is_apt).then(|| error.caret(text))
    });
}

#[test]
fn the_caret_stands_under_the_place_on_its_own_line() {
    let text = "A = XᵀX\nθ̂ = (A + NαI)⁻¹Xᵀy";
    assert_eq!(
        Question::solved_by(RIDGE).answer(text).unwrap_err().caret(text),
        "θ̂ = (A + NαI)⁻¹Xᵀy\n          ^ `α` is not known here; the symbols are X, y, N, lambda"
    );
}

#[test]
fn size_nesting_and_cost_are_limited() {
    let doubling: String =
        ('b'..='w').zip('a'..).map(|(next, last)| format!("q{next} = q{last} + q{last}\n")).collect();
    let cases = [
        ("9^9^9^9".into(), "too large"),
        ("y + ".repeat(100_000), "too long"),
        ("(".repeat(1000), "nested too deeply"),
        ("-".repeat(1000), "nested too deeply"),
        (format!("X{}", "'".repeat(1000)), "too many operations"),
        ("ones(99999, 99999)".into(), "too large"),
        ("inv(eye(300))".into(), "too much arithmetic"),
        ("(X'X)^100000".into(), "up to 1000"),
        (format!("qa = y\n{doubling}qw"), "expand too far"),
        ("A = X\n".repeat(100), "too many lines"),
    ];
    each(cases, |(text, reason): (String, _)| {
        let error = Question::solved_by(RIDGE).answer(&text).unwrap_err();
        (!error.message.contains(reason)).then(|| error.caret(&text))
    });
}
