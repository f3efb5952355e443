//! `grader hint`: one more hint for what fails now.

use super::progress::{self, Task};
use super::{check, files};
use crate::terminal::{self, BOLD, DIM, YELLOW, plain, wrapped};
use crate::{Context, Exit};
use anstyle::Style;
use anyhow::Context as _;
use grader_course::{Course, Exercise};
use grader_report::{ExerciseResult, Status};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const EXAMPLES: &str = "\
Examples:
  grader hint 3.3                 for what fails now; run it again for the next
  grader hint 3.3 leave_one_out   for one function or question";

/// Give the next hint for what fails now
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercise, by id or name [default: the one you are on]
    id: Option<String>,
    /// A function, or a question's key [default: the first that fails]
    subject: Option<String>,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    let exercises = course.select(arguments.id.as_slice())?;
    let report = check::results(&context.runner()?, &exercises, &files::exercises(&course))?;
    let position = progress::next_exercise(&report.exercises).unwrap_or(0);
    let result = &report.exercises[position];
    let task = match &arguments.subject {
        Some(subject) => Some(named(result, subject)?),
        None => progress::next(progress::tasks(result)),
    };
    terminal::print(&match task {
        Some(task) => advance(&course, &exercises[position], task)?,
        None => "Nothing fails. `grader list` shows what is next.\n".into(),
    })?;
    Ok(Exit::Done)
}

fn named<'a>(result: &'a ExerciseResult, subject: &str) -> anyhow::Result<Task<'a>> {
    let tasks = progress::tasks(result);
    let matching = tasks.iter().filter(|task| task.check.subject.eq_ignore_ascii_case(subject));
    matching.min_by_key(|task| task.state).copied().with_context(|| {
        let known: Vec<&str> = tasks.iter().map(|task| &*task.check.subject).collect();
        format!("exercise {} has no `{subject}`. It has: {}", result.id, known.join(", "))
    })
}

/// The task's hints so far and one more, which is noted as seen.
pub fn advance(course: &Course, exercise: &Exercise, task: Task) -> anyhow::Result<String> {
    let id = plain(&exercise.id);
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", task.place(course, exercise))];
    if let Some((name, explanation)) = task.check.named_mistake() {
        lines.extend(wrapped(name, "  Likely mistake: ", YELLOW));
        lines.extend(wrapped(explanation, "  ", Style::new()));
    }
    let obstacle = match task.check.status {
        Status::Missing => Some(format!(
            "{}. `grader reset {id}` restores the starter, and keeps a copy of your work.",
            task.check.message
        )),
        Status::CompileError | Status::WrongSignature | Status::Unreadable | Status::Fault => {
            Some(format!("It could not be checked yet, and `grader check {id}` shows why."))
        }
        _ => None,
    };
    lines.extend(obstacle.iter().flat_map(|text| wrapped(text, "  ", YELLOW)));

    let hints = exercise.hints.get(&task.check.subject).map_or(&[][..], Vec::as_slice);
    if hints.is_empty() {
        lines.push(format!("  The course has no hint for this. `grader show {id}` has the worksheet."));
    } else {
        let seen = Seen::one_more(course, &exercise.id, &task.check.subject, hints.len())?;
        for (number, hint) in (1..=seen).zip(hints) {
            let style = if number < seen { DIM } else { Style::new() };
            lines.extend(wrapped(hint, &format!("  Hint {number} of {}: ", hints.len()), style));
        }
    }
    Ok(lines.join("\n") + "\n")
}

/// How many hints have been shown, by exercise and subject.
#[derive(Serialize, Deserialize)]
struct Seen {
    version: u32,
    hints: BTreeMap<String, BTreeMap<String, usize>>,
}

impl Seen {
    const VERSION: u32 = 1;

    fn one_more(course: &Course, id: &str, subject: &str, most: usize) -> anyhow::Result<usize> {
        let file = files::state(course)?.join("hints.json");
        // A record that cannot be read only starts the hints again.
        let stored = files::read(&file)?.and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        let mut hints = stored.filter(|seen| seen.version == Self::VERSION).map(|seen| seen.hints).unwrap_or_default();
        let count = hints.entry(id.into()).or_default().entry(subject.into()).or_default();
        *count = count.saturating_add(1).min(most);
        let count = *count;
        files::write(&file, serde_json::to_vec(&Self { version: Self::VERSION, hints })?)?;
        Ok(count)
    }
}
