//! `grader derive`: writes starters, blank worksheets and snapshots from the solutions.

use super::derived::{self, Change, Stamps};
use super::{staff_course, write};
use crate::terminal::{GREEN, RED, YELLOW, plain};
use crate::{Context, Exit};
use anstream::println;
use anyhow::Context as _;
use grader_course::{Course, Exercise};
use grader_runner::Runner;
use similar::{ChangeTag, TextDiff};

const EXAMPLES: &str = "\
Examples:
  grader derive                after any change to a solution or a spec
  grader derive 3.3 --accept   take the snapshot values that have changed";

/// Write the starters, blank worksheets and snapshots that follow from the solutions
#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercises [default: all]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    /// Accept changed snapshots
    #[arg(long)]
    pub accept: bool,
    /// Replace files in exercises/ that someone has worked in
    #[arg(long)]
    pub overwrite: bool,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = staff_course(context)?;
    let runner = context.runner()?;
    let mut deriving = Deriving { course: &course, arguments: &arguments, changed: 0, held_back: 0 };
    for exercise in course.select(&arguments.ids)? {
        deriving.snapshots(&runner, &exercise)?;
        deriving.starters(&exercise)?;
    }
    for change in derived::editor_files(&course)? {
        deriving.apply(&change)?;
    }
    if deriving.changed + deriving.held_back == 0 {
        println!("All derived files are current.");
    }
    Ok(if deriving.held_back == 0 { Exit::Done } else { Exit::Failed })
}

struct Deriving<'a> {
    course: &'a Course,
    arguments: &'a Args,
    changed: usize,
    held_back: usize,
}

impl Deriving<'_> {
    fn snapshots(&mut self, runner: &Runner, exercise: &Exercise) -> anyhow::Result<()> {
        for change in derived::snapshots(self.course, runner, exercise)? {
            let diff = TextDiff::from_lines(change.old.as_deref().unwrap_or(""), change.new.as_deref().unwrap_or(""));
            // New values replace nothing, so there is nothing to accept.
            if self.arguments.accept || diff.iter_all_changes().all(|line| line.tag() != ChangeTag::Delete) {
                self.apply(&change)?;
                continue;
            }
            self.hold_back(&change, "it differs from what the solution gives now; --accept takes this change");
            for line in diff.iter_all_changes().filter(|line| line.tag() != ChangeTag::Equal) {
                let style = if line.tag() == ChangeTag::Insert { GREEN } else { RED };
                println!("  {style}{} {}{style:#}", line.tag(), plain(line.value().trim_end()));
            }
        }
        Ok(())
    }

    fn starters(&mut self, exercise: &Exercise) -> anyhow::Result<()> {
        let mut stamps = Stamps::read(self.course)?;
        let mut files = derived::student_files(exercise)?;
        for change in derived::starters(self.course, exercise)? {
            if stamps.holds_work(&change) && !self.arguments.overwrite {
                self.hold_back(&change, "someone has worked in it; --overwrite replaces it");
                files.retain(|(path, _)| *path != change.path);
            } else {
                self.apply(&change)?;
            }
        }
        files.iter().for_each(|(path, text)| stamps.stamp(path, text));
        write(&self.course.root, Stamps::PATH, stamps.to_text())
    }

    fn apply(&mut self, Change { path, new, .. }: &Change) -> anyhow::Result<()> {
        match new {
            Some(text) => write(&self.course.root, path, text)?,
            None => {
                std::fs::remove_file(self.course.root.join(path)).with_context(|| format!("cannot remove {path}"))?
            }
        }
        println!("{} {}", if new.is_some() { "wrote" } else { "removed" }, plain(path));
        self.changed += 1;
        Ok(())
    }

    fn hold_back(&mut self, change: &Change, why: &str) {
        println!("{YELLOW}kept{YELLOW:#} {}: {why}", plain(&change.path));
        self.held_back += 1;
    }
}
