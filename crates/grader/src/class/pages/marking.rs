//! The page on which a person reads every answer to one manual question.

use super::{href, staff_frame, text};
use crate::terminal::count;
use grader_class::{Answer, Question, Reply, file_name};
use grader_course::{Exercise, worksheet};
use grader_report::Kind;
use maud::{Markup, html};

/// With more students than this, an answer's list of them starts folded.
const LISTED: usize = 8;

pub fn marking(exercise: &Exercise, question: &Question, answers: &[Answer]) -> anyhow::Result<String> {
    let title = format!("{}: {}", exercise.id, question.name);
    let file = question.file("csv");
    let (marked, open): (Vec<&Answer>, Vec<&Answer>) = answers.iter().partition(|answer| answer.is_marked());
    let solved = exercise.solutions.as_ref().and_then(|solutions| solutions.worksheet.as_ref());
    let model =
        solved.and_then(|file| worksheet::answers(&file.text).into_iter().find(|block| block.key == question.key));
    let body = html! {
        nav { a href="../class.html" { "The class" } a href={ "../" (href(&file)) } { (file) } }
        h1 { (title) }
        (grader_page::markdown(wording(&exercise.blank_worksheet()?, &question.key)))
        .note {
            strong { "Rubric, out of " (question.max_score) }
            (grader_page::markdown(exercise.rubric(&question.key).unwrap_or("The spec gives none.")))
        }
        @if let Some(model) = model {
            details { summary { "The solution's answer" } (grader_page::answer(Kind::Manual, &model.text)) }
        }
        p.muted {
            "Type points and a comment in " code { (file) } ", in any one row with the answer's id: they hold for everyone who gave that answer. "
            "The rows start in this page's order. Then run " code { "grader grade" } " again."
        }
        @for (heading, answers) in [("To mark", open), ("Marked", marked)] {
            @if !answers.is_empty() {
                h2 { (heading) ": " (count(answers.len(), "answer")) }
                @for one in answers { (answer(question, one)) }
            }
        }
    };
    Ok(staff_frame(&title, body))
}

/// What the worksheet says between the answer block or heading above, and this block.
fn wording<'a>(blank: &'a str, key: &str) -> &'a str {
    let blocks = worksheet::answers(blank);
    let Some(position) = blocks.iter().position(|block| block.key == key) else { return "" };
    let start = position.checked_sub(1).map_or(0, |above| blocks[above].range.end);
    let between = &blank[start..blocks[position].range.start];
    let between = between.rfind("\n#").map_or(between, |heading| &between[heading + 1..]);
    // The first line is a heading or a closing fence, and the last is the opening one.
    let inside = between.split_once('\n').and_then(|(_, rest)| rest.trim_end().rsplit_once('\n'));
    inside.map_or("", |(text, _)| text)
}

fn answer(question: &Question, answer: &Answer) -> Markup {
    let first = &answer.replies[0].mark;
    let is_uniform = answer.replies.iter().all(|reply| reply.mark == *first);
    let students = html! {
        @for (position, reply) in answer.replies.iter().enumerate() {
            @if position > 0 { ", " }
            (student(reply, !is_uniform))
        }
    };
    html! {
        section.question id=(answer.id) {
            header {
                code { (answer.id) }
                @if answer.replies.len() <= LISTED { span { (students) } }
                @match first {
                    _ if !is_uniform => span.verdict.waiting { "marked differently for different students" },
                    Some(mark) => strong.verdict.passed { (mark.points) " of " (question.max_score) },
                    None => span.verdict.waiting { "not marked yet" },
                }
            }
            @if answer.replies.len() > LISTED { details { summary { (answer.replies.len()) " students" } (students) } }
            @if answer.text.is_empty() { p.muted { "Nothing was typed." } } @else { (grader_page::answer(Kind::Manual, &answer.text)) }
            @for scan in &answer.scans {
                p {
                    "Scan: "
                    @match &scan.copy {
                        Ok(copy) => a href=(href(copy)) target="_blank" { (text(&scan.path)) },
                        Err(why) => { (text(&scan.path)) " was not copied: " (why) }
                    }
                }
            }
            @if let Some(mark) = first.as_ref().filter(|mark| is_uniform && !mark.comment.is_empty()) {
                p { span.muted { "Comment: " } (text(&mark.comment)) }
            }
            @for reply in &answer.replies {
                @if let Some(mark) = &reply.outdated {
                    p.note { (text(&reply.student)) " had " (mark.points) " for an earlier answer, which has since changed." }
                }
            }
        }
    }
}

fn student(reply: &Reply, with_mark: bool) -> Markup {
    html! {
        a href={ "../students/" (href(&file_name(&reply.student))) "/feedback.html" } { (text(&reply.student)) }
        @if let Some(mark) = reply.mark.as_ref().filter(|_| with_mark) { " (" (mark.points) ")" }
    }
}

#[cfg(test)]
mod tests {
    use super::wording;

    #[test]
    fn a_question_is_the_text_since_the_last_block_or_heading() {
        let blank = "# T\n\nIntro.\n\n## One\n\nWhy?\n\n```answer a\n\n```\n\nAnd how?\n\n```answer b\n\n```\n";
        assert_eq!(["a", "b"].map(|key| wording(blank, key).trim()), ["Why?", "And how?"]);
    }
}
