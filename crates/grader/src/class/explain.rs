//! `grader explain`: why a student lost each point, hidden cases included.

use crate::Exit;
use crate::terminal::{self, BOLD, DIM, YELLOW, count, plain, wrapped};
use anstyle::Style;
use grader_class::{File, Folder, Grade, Origin};
use grader_report::{ExerciseResult, Status};
use std::collections::HashSet;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  grader explain hw3 012345                  by id
  grader explain hw3 example --exercise 3.3  by a part of the name, for one exercise";

/// Show why a student lost points, with the hidden cases that failed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder that `grader grade` wrote
    dir: PathBuf,
    /// The id in grades.csv, or a part of the name
    student: String,
    /// Show only this exercise; may be repeated
    #[arg(long = "exercise", value_name = "ID")]
    exercises: Vec<String>,
}

pub fn run(arguments: &Args) -> anyhow::Result<Exit> {
    let grade = Grade::with_hidden_cases(&Folder::open(&arguments.dir)?, &arguments.student)?;
    let graded = Vec::from_iter(grade.exercises.iter().map(|result| result.id.as_str()));
    if let Some(id) = arguments.exercises.iter().find(|id| !graded.is_empty() && !graded.contains(&id.as_str())) {
        anyhow::bail!("there is no result for exercise `{id}`; this student has {}", graded.join(", "));
    }
    let is_wanted =
        |result: &&ExerciseResult| arguments.exercises.is_empty() || arguments.exercises.contains(&result.id);
    let mut lines = heading(&grade);
    for result in grade.exercises.iter().filter(is_wanted) {
        lines.push(String::new());
        lines.extend(exercise(result, &grade.computed_from[&result.id]));
    }
    terminal::print(&(lines.join("\n") + "\n"))?;
    Ok(Exit::Done)
}

fn heading(grade: &Grade) -> Vec<String> {
    let who = plain(format!("{} {}", grade.student, grade.name).trim_end());
    let score = grade.score.map_or("no grade".into(), |score| format!("{score} of {} points", grade.max_score));
    let mut lines = vec![format!("{BOLD}{who}: {score}{BOLD:#} ({})", grade.status.label())];
    let late =
        grade.late.map(|late| format!("{} late, which lost {}%.", count(late.days as usize, "day"), late.percent));
    let overridden = grade.overridden.as_ref().map(|comment| format!("A TA set the total. {comment}"));
    lines.extend(late.iter().chain(&overridden).flat_map(|text| wrapped(text, "  ", Style::new())));
    lines
}

fn exercise(result: &ExerciseResult, origin: &Origin) -> Vec<String> {
    let title = plain(&format!("{} {}", result.id, result.title));
    let mut lines = vec![format!("{BOLD}{title}: {} of {}{BOLD:#}", result.score, result.max_score)];
    let paths = origin.files.iter().filter_map(|file| match file {
        File::Read { path, .. } => Some(path.as_str()),
        _ => None,
    });
    lines.extend(wrapped(&Vec::from_iter(paths).join(", "), "  from: ", DIM));
    lines.extend(result.notes.iter().flat_map(|note| wrapped(note, "  note: ", Style::new())));
    let mut said = HashSet::new();
    for check in result.checks.iter().filter(|check| check.score != Some(check.max_score)) {
        lines.push(terminal::headline(check));
        if check.hidden && check.evidence.is_some() {
            lines.push(format!("      {YELLOW}A hidden case, the same for the whole class:{YELLOW:#}"));
        }
        lines.extend(check.answer.iter().flat_map(|answer| wrapped(answer, "      wrote     ", Style::new())));
        let is_in_headline = matches!(check.status, Status::NotWritten | Status::Waiting | Status::Blocked);
        // A missing file or a compile error gives many checks one message.
        if check.evidence.is_some() || (!is_in_headline && said.insert((&check.message, &check.diagnosis))) {
            lines.extend(terminal::details(check));
        }
    }
    lines
}
