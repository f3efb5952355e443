//! The class page: the distribution, what is left to do, and how each check went.

use super::{href, percent, points, similar, staff_frame, text};
use crate::terminal::count;
use grader_class::{Assigned, CheckTally, Line, Outcome, Resemblance, Standing, Tally, Topic};
use grader_page::Axes;
use grader_report::Status;
use maud::{Markup, html};
use std::cmp::Reverse;

/// Bars of the distribution.
const BARS: usize = 10;
const MISTAKES_SHOWN: usize = 10;
/// With more problems of one kind than this, their list starts folded.
const UNFOLDED: usize = 10;

pub fn overview(
    title: &str,
    tasks: &[Assigned],
    outcome: &Outcome,
    pairs: &[Resemblance],
    has_changes: bool,
) -> String {
    let sections = [
        ("problems", "Problems", problems(outcome)),
        ("marking", "Marking", marking(outcome)),
        ("mistakes", "Common mistakes", mistakes(tasks, outcome)),
        (
            "checks",
            "Checks",
            html! { @for (task, tally) in tasks.iter().zip(&outcome.tallies) { (checks(task, tally)) } },
        ),
        ("similar", "Similar work", similar::section(pairs)),
        ("students", "Students", students(tasks, outcome)),
    ];
    let sections = Vec::from_iter(sections.into_iter().filter(|(.., body)| !body.0.is_empty()));
    let body = html! {
        h1 { (text(title)) }
        nav {
            @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } }
            a href="grades.csv" { "grades.csv" }
            @if has_changes { a href="changes.csv" { "changes.csv" } }
        }
        (figures(outcome))
        (distribution(outcome))
        @for (id, heading, body) in sections { h2 id=(id) { (heading) } (body) }
    };
    staff_frame(title, body)
}

fn figures(outcome: &Outcome) -> Markup {
    html! {
        dl.figures {
            div { dt { "students" } dd { (outcome.lines.len()) } }
            @if let Some((mean, median)) = outcome.mean_and_median() {
                div { dt { "mean, of " (points(Some(outcome.max_score))) } dd { (format!("{mean:.1}")) } }
                div { dt { "median" } dd { (format!("{median:.1}")) } }
            }
            @for (status, students) in outcome.standings() { div { dt { (status.label()) } dd.(style(status)) { (students) } } }
        }
    }
}

fn style(status: Standing) -> &'static str {
    match status {
        Standing::Complete => "passed",
        Standing::Incomplete | Standing::Held => "waiting",
        Standing::Fault => "failed",
        Standing::Absent => "muted",
    }
}

fn distribution(outcome: &Outcome) -> Markup {
    let width = 100 / BARS;
    let mut counts = Vec::from_iter((0..BARS).map(|bar| (format!("{}–{}", bar * width, (bar + 1) * width), 0)));
    for score in outcome.totals() {
        let bar = (score.to_f64() * BARS as f64 / outcome.max_score.to_f64()) as usize;
        counts[bar.min(BARS - 1)].1 += 1;
    }
    let is_final = outcome.lines.iter().all(|line| line.unmarked == 0);
    let title = if is_final { "Totals" } else { "Totals so far, without the marks that are missing" };
    grader_page::bars(&Axes { title, x_label: "% of the points", y_label: "students", ..Axes::default() }, &counts)
}

fn problems(outcome: &Outcome) -> Markup {
    html! {
        @for notices in outcome.notices.chunk_by(|a, b| a.topic == b.topic) {
            @let topic = notices[0].topic;
            details open[notices.len() <= UNFOLDED] {
                summary { strong.(if topic == Topic::Fault { "failed" } else { "waiting" }) { (topic.label()) } ": " (notices.len()) }
                table { @for notice in notices { tr { td.tight { (text(&notice.student)) } td { (text(&notice.detail)) } } } }
            }
        }
    }
}

fn marking(outcome: &Outcome) -> Markup {
    html! {
        @if !outcome.questions.is_empty() {
            table {
                tr { th { "Question" } th.number { "Different answers" } th { "Students marked" } th { "File" } }
                @for (question, answers) in &outcome.questions {
                    @let replies = || answers.iter().flat_map(|answer| &answer.replies);
                    tr {
                        td { a href=(href(&question.file("html"))) { (question.exercise) " " (question.name) } }
                        td.number { (answers.len()) }
                        (rate(replies().filter(|reply| reply.mark.is_some()).count(), replies().count()))
                        td { a href=(href(&question.file("csv"))) { (question.file("csv")) } }
                    }
                }
            }
        }
    }
}

fn rate(part: usize, whole: usize) -> Markup {
    html! { td.rate title={ (part) " of " (whole) } { progress value=(part) max=(whole.max(1)) {} (percent(part, whole)) } }
}

fn mistakes(tasks: &[Assigned], outcome: &Outcome) -> Markup {
    let mut all = Vec::new();
    for (task, tally) in tasks.iter().zip(&outcome.tallies) {
        all.extend(tally.mistakes.iter().map(|(name, mistake)| (task, tally.students, name, mistake)));
    }
    all.sort_by_key(|(.., mistake)| Reverse(mistake.students));
    let (common, rare) = all.split_at(all.len().min(MISTAKES_SHOWN));
    let [common_rows, rare_rows] = [common, rare].map(|mistakes| {
        html! {
            table {
                @for (task, students, name, mistake) in mistakes {
                    tr {
                        td.number { strong { (percent(mistake.students, *students)) } }
                        td.number.tight.muted { (count(mistake.students, "student")) }
                        td { (task.id) }
                        td {
                            details {
                                summary style="padding: 0" { (name) }
                                (grader_page::markdown(&mistake.explanation))
                            }
                        }
                    }
                }
            }
        }
    });
    html! {
        @if !common.is_empty() { (common_rows) }
        @if !rare.is_empty() { details { summary { (count(rare.len(), "rarer mistake")) } (rare_rows) } }
    }
}

fn checks(task: &Assigned, tally: &Tally) -> Markup {
    let mean = tally.total.to_f64() / tally.students.max(1) as f64;
    html! {
        @if tally.students > 0 {
            h3 { (task.id) " " (tally.title) span.muted { ": mean " (format!("{mean:.1}")) " of " (tally.max_score) } }
            .scroll { table.wide {
                tr { th style="width: 45%" { "Check" } th style="width: 11rem" { "Full points" } th { "The others" } }
                @for check in &tally.checks {
                    tr {
                        td { (check.name) @if check.hidden { " " span.tag { "hidden" } } }
                        @if check.scored > 0 { (rate(check.passed, check.scored)) } @else { td.muted { "–" } }
                        td.muted { (others(check)) }
                    }
                }
            } }
        }
    }
}

/// `12 failed, 3 compile error`, in the words of `result.json`.
fn others(check: &CheckTally) -> String {
    let mut others = check.others.clone();
    others.sort_by_key(|(_, students)| Reverse(*students));
    let word = |status: &Status| serde_json::json!(status).as_str().unwrap_or_default().replace('_', " ");
    Vec::from_iter(others.iter().map(|(status, students)| format!("{students} {}", word(status)))).join(", ")
}

fn students(tasks: &[Assigned], outcome: &Outcome) -> Markup {
    let has_names = outcome.lines.iter().any(|line| !line.student.name.is_empty());
    let row = |line: &Line| {
        html! {
            tr {
                td { a href=(href(&line.student.feedback_page())) { (text(&line.student.id)) } }
                @if has_names { td { (text(&line.student.name)) } }
                td.number { strong { (points(line.score)) } }
                @for score in &line.exercises { td.number { (points(*score)) } }
                td.tight {
                    span.(style(line.status)) { (line.status.label()) }
                    @if let Some(late) = line.late { ", " (count(late.days as usize, "day")) " late" }
                }
            }
        }
    };
    html! {
        table {
            tr {
                th { "Student" } @if has_names { th { "Name" } } th.number { "Total" }
                @for task in tasks { th.number { (task.id) } }
                th { "Status" }
            }
            @for line in &outcome.lines { (row(line)) }
        }
    }
}
