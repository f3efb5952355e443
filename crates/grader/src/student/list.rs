//! `grader list`: a line per exercise, and what is next.

use super::progress::{self, State};
use super::{check, files};
use crate::terminal::{self, BOLD, DIM, GREEN, RED, YELLOW, plain};
use crate::{Context, Exit};
use grader_report::{ExerciseResult, Points};
use textwrap::core::display_width;

const EXAMPLES: &str = "\
Examples:
  grader list                 the course that this folder is in
  grader list --course ~/ml   another";

/// Characters in a progress bar.
const BAR: usize = 10;

/// Show your progress, and what is next
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    let exercises = course.select(&[])?;
    let report = check::results(&context.runner()?, &exercises, &files::exercises(&course))?;

    let heading = |result: &ExerciseResult| plain(&format!("{} {}", result.id, result.title));
    let widest = report.exercises.iter().map(|result| display_width(&heading(result))).max().unwrap_or(0);
    let next = progress::next_exercise(&report.exercises);
    let mut text = format!("{BOLD}{}{BOLD:#}\n\n", plain(&course.settings.title));
    for (position, result) in report.exercises.iter().enumerate() {
        let pointer = if next == Some(position) { '>' } else { ' ' };
        let heading = heading(result);
        let gap = " ".repeat(widest - display_width(&heading));
        text += &format!("{pointer} {heading}{gap}  {}\n", standing(result));
    }

    text += &format!("\n{} of {} points.", report.score, report.max_score);
    let waiting: Points = report.exercises.iter().map(ExerciseResult::waiting).sum();
    if waiting > Points::ZERO {
        text += &format!(" Points decided after hand-in: {waiting}.");
    }
    if report.exercises.iter().any(|result| result.hidden_remaining > 0) {
        text += "\nHidden checks will also run when your work is graded.";
    }
    let task =
        next.and_then(|position| Some((position, progress::next(progress::tasks(&report.exercises[position]))?)));
    text += &match task {
        Some((position, task)) => {
            format!("\n{BOLD}Next:{BOLD:#} {}. Run `grader watch`.\n", task.place(&course, &exercises[position]))
        }
        None => format!("\n{BOLD}Next:{BOLD:#} run `grader pack`, and hand in the zip.\n"),
    };
    terminal::print(&text)?;
    Ok(if report.exercises.iter().any(ExerciseResult::has_fault) { Exit::Fault } else { Exit::Done })
}

/// A bar of the functions and questions that are done, the points, and a word.
fn standing(result: &ExerciseResult) -> String {
    let tasks = progress::tasks(result);
    let done = tasks.iter().filter(|task| task.state.is_done()).count();
    let failing = tasks.iter().filter(|task| task.state == State::Failing).count();
    let word = match tasks.len() - done {
        _ if result.has_fault() => format!("{YELLOW}the grader failed{YELLOW:#}"),
        0 => format!("{GREEN}done{GREEN:#}"),
        _ if progress::is_untouched(result) => format!("{DIM}not started{DIM:#}"),
        _ if failing > 0 => format!("{RED}{failing} failing{RED:#}"),
        left => format!("{left} to write"),
    };
    let filled = BAR * done / tasks.len().max(1);
    let points = format!("{}/{}", result.score, result.max_score);
    format!("{GREEN}{}{GREEN:#}{DIM}{}{DIM:#} {points:>8}  {word}", "█".repeat(filled), "░".repeat(BAR - filled))
}
