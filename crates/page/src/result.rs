//! An exercise's result: a row per check, with each failure in full.

use crate::prose::{prose, visible};
use grader_report::{CheckResult, Evidence, ExerciseResult, Kind, Status};
use maud::{Markup, html};

/// The notes, the checks, and how many hidden ones remain. The heading and total are the caller's.
pub fn result(result: &ExerciseResult) -> Markup {
    html! {
        @for note in &result.notes { p.note { (message(note)) } }
        .checks {
            @for (position, one) in result.checks.iter().enumerate() {
                (row(one, is_repeat(one, &result.checks[..position]), true))
            }
        }
        @match result.hidden_remaining {
            0 => {}
            1 => p.muted { "1 hidden check will also run when this is graded." },
            many => p.muted { (many) " hidden checks will also run when this is graded." },
        }
    }
}

/// One check's verdict, without the student's answer.
pub fn check(check: &CheckResult) -> Markup {
    row(check, false, false)
}

/// What a student wrote for a check: free text if a person marks it, and otherwise a formula.
pub fn answer(kind: Kind, text: &str) -> Markup {
    html! {
        @if kind == Kind::Manual { .answer { (prose(text)) } } @else { pre.answer dir="auto" { (visible(text)) } }
    }
}

/// Whether a check above has told the same story, so that this one can start folded.
fn is_repeat(check: &CheckResult, above: &[CheckResult]) -> bool {
    above.iter().any(|earlier| {
        earlier.status == check.status
            && earlier.mistake == check.mistake
            && (earlier.subject == check.subject || check.status == Status::Missing)
    })
}

fn row(check: &CheckResult, folded: bool, with_answer: bool) -> Markup {
    let (mark, class, word) = verdict(check);
    let written = check.answer.as_deref().filter(|_| with_answer);
    let is_explained = !matches!(check.status, Status::Passed | Status::NotWritten | Status::Waiting);
    let headline = html! {
        span.mark.(class) aria-hidden="true" { (mark) }
        span.name dir="auto" { (message(&check.name)) @if check.hidden { " " span.tag { "hidden" } } }
        span.word.(class) { (word) }
        span.points {
            @match check.score { Some(score) => (score), None => "–" } "/" (check.max_score)
        }
    };
    html! {
        @if is_explained || written.is_some() {
            details.check open[!folded && check.status != Status::Passed] {
                summary.headline { (headline) }
                .explanation {
                    @if let Some(text) = written { (answer(check.kind, text)) }
                    @if is_explained { (explanation(check)) }
                }
            }
        } @else {
            .check { .headline { (headline) } }
        }
    }
}

/// A mark, its style and a word, so that colour is never the only sign.
fn verdict(check: &CheckResult) -> (&'static str, &'static str, &'static str) {
    match check.status {
        Status::Passed => ("✓", "passed", "passed"),
        Status::Marked if check.score == Some(check.max_score) => ("✓", "passed", "marked"),
        Status::Marked => ("✎", "waiting", "marked"),
        Status::NotWritten => ("○", "muted", "not written"),
        Status::Blocked => ("○", "muted", "blocked"),
        Status::Waiting if check.answer.is_none() => ("○", "muted", "not written"),
        Status::Waiting => ("…", "waiting", "not marked yet"),
        Status::Fault => ("!", "waiting", "the grader failed"),
        _ => ("✗", "failed", "failed"),
    }
}

fn explanation(check: &CheckResult) -> Markup {
    html! {
        @if check.status == Status::Marked {
            (prose(&check.message))
        // For a wrong value, the message is the evidence in one line.
        } @else if check.evidence.is_none() || check.status != Status::Failed {
            (paragraph(&check.message))
        }
        @if let Some(case) = &check.evidence { (evidence(case)) }
        @if let Some((name, explanation)) = check.named_mistake() {
            p.diagnosis { strong { "Likely mistake: " (message(name)) } br; (message(explanation)) }
        }
    }
}

fn evidence(case: &Evidence) -> Markup {
    let inputs: Vec<String> = case
        .inputs
        .iter()
        .map(|(name, value)| {
            let hanging = format!("\n{}", " ".repeat(name.chars().count() + " = ".len()));
            format!("{name} = {}", value.replace('\n', &hanging))
        })
        .collect();
    let rows = [
        ("tried", "", Some(case.call.clone())),
        ("with", "", Some(inputs.join("\n"))),
        ("expected", "passed", case.expected.clone()),
        ("got", "failed", case.got.clone()),
        ("printed", "", case.printed.clone()),
    ];
    html! {
        dl.evidence {
            @for (label, class, text) in rows {
                @if let Some(text) = text.filter(|text| !text.is_empty()) {
                    dt { (label) }
                    dd { pre.(class) { (visible(&text)) } }
                }
            }
        }
        @if let Some(observation) = &case.observation { (paragraph(observation)) }
    }
}

/// Text of several lines is laid out already, as a compiler's message or a caret is.
fn paragraph(text: &str) -> Markup {
    html! {
        @if text.trim_end().contains('\n') { pre { (visible(text)) } } @else { p { (message(text)) } }
    }
}

/// One line of the grader's, in which backticks enclose code.
pub(crate) fn message(text: &str) -> Markup {
    let text = visible(text);
    html! {
        @if text.matches('`').count().is_multiple_of(2) {
            @for (position, part) in text.split('`').enumerate() {
                @if position.is_multiple_of(2) { (part) } @else { code { (part) } }
            }
        } @else { (text) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use grader_report::Points;

    fn failure(text: &str) -> CheckResult {
        let some = || Some(text.to_owned());
        CheckResult {
            name: text.into(),
            kind: Kind::Property,
            subject: "area".into(),
            hidden: false,
            status: Status::Panicked,
            score: Some(Points::ZERO),
            max_score: Points::ZERO,
            message: text.into(),
            diagnosis: some(),
            mistake: some(),
            answer: some(),
            evidence: Some(Evidence {
                call: text.into(),
                inputs: vec![(text.into(), text.into())],
                expected: some(),
                got: some(),
                observation: some(),
                printed: some(),
            }),
        }
    }

    #[test]
    fn every_field_stays_text() {
        let html = row(&failure("<b>\x1b`<b>`"), false, true).0;
        assert!(!html.contains("<b>") && !html.contains('\x1b'), "{html}");
        assert_eq!(html.matches(r"&lt;b&gt;\u{1b}").count(), 12);
    }

    #[test]
    fn one_mistake_is_unfolded_once() {
        let other = CheckResult { subject: "volume".into(), ..failure("wrong") };
        assert!(is_repeat(&failure("wrong"), &[failure("wrong")]));
        assert!(!is_repeat(&other, &[failure("wrong")]));
    }
}
