//! Finding each answer in a student's worksheet, and saying when a person should look.

use crate::answers::judge_text;
use crate::explain;
use crate::recording::{Answer, Recording};
use grader_course::Exercise;
use grader_course::plan::Form;
use grader_course::worksheet::{self, Block};
use grader_report::{CheckResult, Status};
use std::cell::LazyCell;

/// Characters of one answer that a result keeps.
const LONGEST_ANSWER: usize = 50_000;

/// What stands in a worksheet for one answer.
enum Written {
    /// It may be empty.
    Once(String),
    Differently(String),
    BelowItsBlock(String),
    NoBlock,
}

/// A result for each answer, and flags for the TA where a zero may be the fault of our reading.
pub fn judge(exercise: &Exercise, recording: &Recording, text: &str) -> (Vec<CheckResult>, Vec<String>) {
    let blocks = worksheet::answers(text);
    // Only an empty block needs it.
    let blank = LazyCell::new(|| exercise.blank_worksheet().unwrap_or_default());
    let mut flags = Vec::new();
    let mut judge = |answer: &Answer| {
        let key = answer.heading.subject.to_lowercase();
        let own: Vec<&Block> = blocks.iter().filter(|block| block.key == key).collect();
        let written = written(&own, |block| worksheet::stray_text(text, block, &blank));
        let result = verdict(recording, answer, &written);
        match written {
            Written::NoBlock => flags.push(format!("the worksheet has no block for `{key}`")),
            Written::BelowItsBlock(_) => flags.push(format!("the answer `{key}` seems to be below its block")),
            _ if result.status == Status::Unreadable => flags.push(format!("the answer `{key}` cannot be read")),
            _ => {}
        }
        result
    };
    (recording.answers.iter().map(&mut judge).collect(), flags)
}

fn written(blocks: &[&Block], stray_text: impl Fn(&Block) -> Option<String>) -> Written {
    let mut texts: Vec<&str> = blocks.iter().map(|block| &*block.text).filter(|text| !text.is_empty()).collect();
    texts.dedup();
    match (blocks, &texts[..]) {
        ([], _) => Written::NoBlock,
        ([block, ..], []) => stray_text(block).map_or(Written::Once(String::new()), Written::BelowItsBlock),
        (_, [only]) => Written::Once((*only).into()),
        _ => Written::Differently(texts.join("\n\n")),
    }
}

fn verdict(recording: &Recording, answer: &Answer, written: &Written) -> CheckResult {
    let key = &answer.heading.subject;
    let refused = |status, why: String| explain::result(&answer.heading, status, why);
    let text = match written {
        Written::Once(text) | Written::Differently(text) | Written::BelowItsBlock(text) => text,
        Written::NoBlock => "",
    };
    let result = match written {
        // Whatever there is goes to the person who marks it.
        _ if matches!(answer.form, Form::Manual) => judge_text(recording, answer, text),
        Written::Once(_) => judge_text(recording, answer, text),
        Written::Differently(_) => {
            refused(Status::Unreadable, format!("the worksheet has different answers for `{key}`; keep one"))
        }
        Written::BelowItsBlock(_) => {
            refused(Status::Unreadable, "its block is empty, and there is text below it; move that inside".into())
        }
        Written::NoBlock => refused(Status::Missing, format!("the worksheet has no block ```answer {key}")),
    };
    CheckResult { answer: (!text.is_empty()).then(|| explain::shorten(text, LONGEST_ANSWER)), ..result }
}
