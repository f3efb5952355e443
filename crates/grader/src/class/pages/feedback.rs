//! The page that a student gets back. A `Grade` holds no hidden case, so the page cannot show one.

use super::{points, text};
use crate::terminal::count;
use grader_class::{Grade, Standing};
use maud::{Markup, html};

pub fn feedback(title: &str, grade: &Grade) -> String {
    let weight = |id: &String| grade.weights.get(id).copied().unwrap_or(1.0);
    let has_weights = grade.weights.values().any(|&weight| weight != 1.0);
    let body = html! {
        p.muted { (text(title)) }
        h1 {
            @match grade.score {
                Some(_) => { (points(grade.score)) " of " (points(Some(grade.max_score))) " points" }
                None => "No grade yet",
            }
        }
        p { @if !grade.name.is_empty() { (text(&grade.name)) " · " } (text(&grade.student)) }
        (remarks(grade))
        @if grade.exercises.len() > 1 || has_weights {
            table {
                tr { th { "Exercise" } th.number { "Points" } @if has_weights { th.number { "Weight" } } }
                @for (position, result) in grade.exercises.iter().enumerate() {
                    tr {
                        td { a href={ "#exercise-" (position) } { (result.id) " " (result.title) } }
                        td.number { (points(Some(result.score))) " / " (result.max_score) }
                        @if has_weights { td.number { "× " (weight(&result.id)) } }
                    }
                }
            }
        }
        @for (position, result) in grade.exercises.iter().enumerate() {
            h2 id={ "exercise-" (position) } {
                (result.id) " " (result.title) ": " (points(Some(result.score))) " of " (result.max_score)
            }
            (grader_page::result(result))
        }
    };
    grader_page::frame(&format!("Feedback: {title}"), body)
}

/// Why the total is not simply the sum of the checks, or is not final.
fn remarks(grade: &Grade) -> Markup {
    html! {
        @match grade.status {
            Standing::Complete => {}
            Standing::Incomplete => p.note { "This total is not final: some answers have not been marked yet." },
            Standing::Held => p.note { "This total is not final: a TA has to look at the files that you handed in." },
            Standing::Fault => p.note { "The grader failed on this work. That is not your mistake, and costs no points." },
            Standing::Absent => p.note { "No work was found for you. If you handed some in, tell a TA." },
        }
        @if let Some(late) = grade.late {
            p.note { "This was " (count(late.days as usize, "day")) " late, so " (late.percent) "% was taken off the total." }
        }
        @if let Some(comment) = &grade.overridden { p.note { "A TA set this total. " (text(comment)) } }
    }
}
