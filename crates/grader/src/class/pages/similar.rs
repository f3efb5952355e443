//! The class page's ranked pairs, with their matching code side by side.

use super::{href, text};
use crate::terminal::plain;
use grader_class::{Overlap, Resemblance, Student};
use maud::{Markup, html};
use std::ops::Range;

/// Lines shown of what one pair shares in one exercise, which keeps the page small whatever is handed in.
const MOST_LINES: usize = 200;
/// Characters shown of a line.
const WIDEST: usize = 400;

pub fn section(pairs: &[Resemblance]) -> Markup {
    html! {
        p.muted {
            "Pairs who share code or wrong answers that are rare in this class, the strongest first. "
            "This is evidence for a person to read. It changes no score, and every class has a first pair. "
            "The figure, from 0 to 1, is not a probability."
        }
        @if pairs.is_empty() { p { "No two students share anything rare." } }
        @for (rank, pair) in pairs.iter().enumerate() {
            details.pair open[rank == 0] {
                summary {
                    strong { (format!("{:.2}", pair.score)) } " " (who(pair.students[0])) " and " (who(pair.students[1]))
                    span.muted { " in " (Vec::from_iter(pair.exercises.iter().map(|shared| &*shared.task.id)).join(", ")) }
                }
                @for shared in &pair.exercises { (overlap(pair.students, shared)) }
            }
        }
    }
}

fn who(student: &Student) -> Markup {
    html! { (text(&student.id)) @if !student.name.is_empty() { " (" (text(&student.name)) ")" } }
}

fn overlap(students: [&Student; 2], Overlap { task, pair, code }: &Overlap) -> Markup {
    let within_limit = pair.matches.iter().scan(0, |lines, (left, right)| {
        let before = std::mem::replace(lines, *lines + left.len().max(right.len()));
        (before < MOST_LINES).then_some([left, right])
    });
    let shown = Vec::from_iter(within_limit);
    html! {
        h3 { (task.id) " " (task.name) span.muted { " " (format!("{:.2}", pair.score)) } }
        @for (key, answer) in &pair.shared_answers {
            p { "Both give the same wrong answer to " code { (key) } ": " code { (plain(answer)) } }
        }
        @if !shown.is_empty() {
            .sides {
                @for student in students { a href=(href(&student.feedback_page())) { (who(student)) } }
                @for sides in &shown { @for (code, lines) in code.iter().zip(sides) { (passage(code, lines)) } }
            }
        }
        @if shown.len() < pair.matches.len() { p.muted { "More passages match." } }
    }
}

fn passage(code: &str, lines: &Range<usize>) -> Markup {
    html! {
        pre {
            @for (index, line) in code.lines().enumerate().skip(lines.start).take(lines.len().min(MOST_LINES)) {
                span data-line=(index + 1) { (plain(&line[..line.floor_char_boundary(WIDEST)])) }
            }
        }
    }
}
