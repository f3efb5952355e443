//! `grader reset`: restores an exercise's starter, and keeps a copy of the work.

use super::files::{self, Backup};
use crate::terminal::{self, YELLOW, plain};
use crate::{Context, Exit};
use grader_submission::Found;

const EXAMPLES: &str = "\
Examples:
  grader reset 3.3               the code and the worksheet
  grader reset 3.3 --only code   keep the worksheet as it is";

/// Start an exercise again, keeping a copy of your work
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercise, by id or name
    id: String,
    /// Restore just one of its files
    #[arg(long, value_name = "FILE")]
    only: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Code,
    Worksheet,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    let exercise = course.exercise(&arguments.id)?;
    let part_of = |path: &str| if path.ends_with(".rs") { Part::Code } else { Part::Worksheet };
    let mut starters = exercise.student_files()?;
    starters.retain(|(path, _)| arguments.only.is_none_or(|only| only == part_of(path)));
    anyhow::ensure!(!starters.is_empty(), "exercise {} has no such file", exercise.id);

    let mut backup = Backup::new(&course);
    for (path, starter) in &starters {
        let file = files::exercises(&course).join(path);
        let name = files::shown(&file);
        terminal::print(&if files::read(&file)?.is_some_and(|bytes| bytes == starter.as_bytes()) {
            format!("{name} is already the starter.\n")
        } else if let Some(copy) = backup.replace(&file, starter)? {
            format!("Restored {name}. Your work is kept in\n  {}\n", files::shown(&copy))
        } else {
            format!("Restored {name}.\n")
        })?;
    }

    let work = files::work(&course, &[exercise])?.remove(0);
    for (restored, _) in &starters {
        let found = if part_of(restored) == Part::Code { &work.code } else { &work.worksheet };
        if let Found::File { path, .. } = found
            && path != restored
        {
            let other = plain(path);
            terminal::print(&format!(
                "{YELLOW}note:{YELLOW:#} exercises/{other} is checked until you write in the starter.\n"
            ))?;
        }
    }
    Ok(Exit::Done)
}
