//! A report as a student reads it: a line per check, and each function's first failure in full.

use super::{BOLD, DIM, GREEN, RED, YELLOW, count, plain};
use anstyle::Style;
use grader_report::{CheckResult, Evidence, ExerciseResult, Kind, Points, Report, Status};
use textwrap::core::display_width;

/// Fits a terminal of 80 columns.
pub const WIDTH: usize = 78;
const INDENT: &str = "      ";
/// Lines shown of what the student printed.
const PRINTED_LINES: usize = 12;

/// The report, with styles.
pub fn report(report: &Report) -> String {
    let mut parts: Vec<String> = report.exercises.iter().map(exercise).collect();
    if parts.len() > 1 {
        parts.push(format!("{BOLD}In all: {} of {} points.{BOLD:#}\n", report.score, report.max_score));
    }
    parts.join("\n")
}

fn exercise(result: &ExerciseResult) -> String {
    let mut lines = vec![format!("{BOLD}{} {}{BOLD:#}", plain(&result.id), plain(&result.title))];
    for note in &result.notes {
        lines.extend(self::note(note));
    }
    for (position, check) in result.checks.iter().enumerate() {
        lines.push(headline(check));
        if is_news(check, &result.checks[..position]) {
            lines.extend(details(check));
        }
    }
    lines.push(String::new());
    lines.extend(summary(result));
    lines.join("\n") + "\n"
}

/// A remark on the whole exercise. Lines after its first are laid out already.
pub fn note(text: &str) -> Vec<String> {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    [wrapped(first, "  note: ", Style::new()), message(rest)].concat()
}

/// Whether the details add to those above: one mistake is explained once.
fn is_news(check: &CheckResult, above: &[CheckResult]) -> bool {
    let repeats = |earlier: &CheckResult| {
        let is_same_failure = earlier.subject == check.subject
            && check.status.is_failure()
            && (check.mistake.is_none() || check.mistake == earlier.mistake);
        earlier.status == check.status
            && (is_same_failure
                || earlier.message == check.message
                    && earlier.diagnosis == check.diagnosis
                    && check.kind != Kind::Answer)
            || check.status == Status::Missing && earlier.message == check.message
    };
    !matches!(check.status, Status::NotWritten | Status::Waiting | Status::Blocked) && !above.iter().any(repeats)
}

/// A check on one line, with its mark and points.
pub fn headline(check: &CheckResult) -> String {
    let (mark, style) = match check.status {
        Status::Passed => ("✓", GREEN),
        Status::Marked => ("✎", Style::new()),
        Status::NotWritten | Status::Blocked => ("·", DIM),
        Status::Waiting => ("…", YELLOW),
        Status::Fault => ("!", YELLOW),
        _ => ("✗", RED),
    };
    let remark = match check.status {
        Status::NotWritten | Status::Blocked => plain(&check.message),
        Status::Waiting if check.answer.is_none() => "not answered yet".into(),
        Status::Waiting if check.kind == Kind::Manual => "waiting for a mark".into(),
        Status::Waiting => "graded after hand-in".into(),
        _ => String::new(),
    };
    let name = plain(&check.name);
    let score = check.score.map_or("–".into(), |score| score.to_string());
    let points = format!("{score}/{}", check.max_score);
    let tail = format!("{remark} {points:>7}");
    let gap = " ".repeat((WIDTH - 4).saturating_sub(display_width(&name) + display_width(&tail)).max(1));
    format!("  {style}{mark}{style:#} {name}{gap}{DIM}{remark}{DIM:#} {points:>7}")
}

/// What went wrong in a check, indented under its headline.
pub fn details(check: &CheckResult) -> Vec<String> {
    let mut lines = Vec::new();
    // For a wrong value, the message is the evidence in one line.
    if check.evidence.is_none() || check.status != Status::Failed {
        lines.extend(message(&check.message));
    }
    lines.extend(check.evidence.iter().flat_map(evidence));
    if let Some((name, explanation)) = check.named_mistake() {
        lines.extend(wrapped(name, &format!("{INDENT}Likely mistake: "), YELLOW.bold()));
        lines.extend(wrapped(explanation, INDENT, Style::new()));
    }
    lines
}

/// Text of several lines is laid out already, as a compiler's message or a caret is.
fn message(text: &str) -> Vec<String> {
    if text.trim_end().contains('\n') {
        plain(text).lines().map(|line| format!("{INDENT}{line}").trim_end().to_owned()).collect()
    } else {
        wrapped(text, INDENT, Style::new())
    }
}

fn evidence(evidence: &Evidence) -> Vec<String> {
    let mut lines = labelled("tried", &evidence.call, Style::new());
    for (position, (name, value)) in evidence.inputs.iter().enumerate() {
        let label = if position == 0 { "with" } else { "" };
        lines.extend(labelled(label, &format!("{name} = {value}"), Style::new()));
    }
    for (label, value, style) in [("expected", &evidence.expected, GREEN), ("got", &evidence.got, RED)] {
        lines.extend(value.iter().flat_map(|value| labelled(label, value, style)));
    }
    if let Some(printed) = &evidence.printed {
        let mut shown: Vec<String> = printed.lines().take(PRINTED_LINES).map(String::from).collect();
        let left_out = printed.lines().count() - shown.len();
        shown.extend((left_out > 0).then(|| format!("… and {} more", count(left_out, "line"))));
        lines.extend(labelled("printed", &shown.join("\n"), Style::new()));
    }
    lines.extend(evidence.observation.iter().flat_map(|text| message(text)));
    lines
}

fn labelled(label: &str, text: &str, style: Style) -> Vec<String> {
    wrapped(text, &format!("{INDENT}{label:<10}"), style)
}

/// The text after `lead`, with its later lines indented as far.
pub fn wrapped(text: &str, lead: &str, style: Style) -> Vec<String> {
    let hanging = " ".repeat(display_width(lead));
    let text = plain(text);
    let options = textwrap::Options::new(WIDTH - hanging.len())
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(&text, options).into_iter().filter(|_| !text.is_empty());
    lines
        .enumerate()
        .map(|(row, line)| format!("{}{style}{line}{style:#}", if row == 0 { lead } else { &hanging }))
        .collect()
}

fn summary(result: &ExerciseResult) -> Vec<String> {
    let failure = result
        .checks
        .iter()
        .filter(|check| check.status.is_failure())
        .min_by_key(|check| check.status == Status::Blocked);
    let mut sentences = vec![format!("{} of {} points.", result.score, result.max_score)];
    let waiting = result.waiting();
    if waiting > Points::ZERO {
        sentences.push(format!("Points decided after hand-in: {waiting}."));
    }
    if result.hidden_remaining > 0 {
        sentences.push(format!("Still to run when it is graded: {}.", count(result.hidden_remaining, "hidden check")));
    }
    if result.has_fault() {
        sentences.push("The grader failed, and gave no score, on the checks marked \"!\". Try `grader doctor`.".into());
    }
    let style = if failure.is_none() && !result.has_fault() { GREEN.bold() } else { BOLD };
    let mut lines = wrapped(&sentences.join(" "), "  ", style);
    if let Some(check) = failure.filter(|check| check.status != Status::Missing) {
        lines.extend(wrapped(
            &format!("`{}`. For a hint, run `grader hint {}`.", check.subject, result.id),
            "  Next: ",
            Style::new(),
        ));
    }
    lines
}
