//! The instructor's commands.

mod derive;
mod derived;
mod handout;
mod new;
mod verify;

use crate::{Context, Exit};
use anyhow::Context as _;
use grader_course::Course;
use std::{fs, path::Path};

#[derive(clap::Subcommand)]
pub enum Command {
    New(new::Args),
    Derive(derive::Args),
    Verify(verify::Args),
    Handout(handout::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::New(arguments) => new::run(arguments, context),
            Self::Derive(arguments) => derive::run(arguments, context),
            Self::Verify(arguments) => verify::run(arguments, context),
            Self::Handout(arguments) => handout::run(arguments, context),
        }
    }
}

/// The course, which must be the instructor's own.
fn staff_course(context: &Context) -> anyhow::Result<Course> {
    let course = context.course()?;
    course.require_solutions()?;
    Ok(course)
}

/// Writes a file under `root`, and the folders above it.
fn write(root: &Path, path: &str, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let file = root.join(path);
    fs::create_dir_all(file.parent().unwrap_or(root))
        .and_then(|()| fs::write(&file, contents))
        .with_context(|| format!("cannot write {}", file.display()))
}
