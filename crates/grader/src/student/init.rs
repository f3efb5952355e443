//! `grader init`: writes the built-in course, ready to work in.

use super::{built_in, files};
use crate::terminal::{self, BOLD, count, plain};
use crate::{Exit, exit::Fault};
use anyhow::Context as _;
use grader_submission::is_clutter;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  grader init ml   into a new folder
  grader init .    into this one, if it is empty";

/// Start the built-in course in a new folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder that is new or empty
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> anyhow::Result<Exit> {
    require_empty(&folder)?;
    let course = built_in::unpack(&folder)?;
    let exercises = course.select(&[]).context(Fault)?;
    let work = files::exercises(&course);
    for exercise in &exercises {
        for (path, starter) in exercise.student_files()? {
            files::write(&work.join(path), starter)?;
        }
    }
    files::write(&work.join("Cargo.toml"), grader_course::manifest(&exercises))?;
    files::write(&folder.join("Cargo.toml"), grader_course::WORKSPACE)?;
    if !folder.join(".gitignore").exists() {
        files::write(&folder.join(".gitignore"), "target/\n")?;
    }

    let first = course.ids().first().context(Fault)?;
    let name = plain(&folder.to_string_lossy());
    terminal::print(&format!(
        "Wrote {BOLD}{}{BOLD:#} to {name}: {}, in exercises/.\n\n  cd {}\n  \
         {:<18}read the first worksheet in your browser\n  \
         {:<18}check your work each time you save\n  \
         {:<18}see your progress\n",
        course.settings.title,
        count(exercises.len(), "exercise"),
        shell_word(&name),
        format!("grader show {first}"),
        "grader watch",
        "grader list",
    ))?;
    Ok(Exit::Done)
}

/// Hidden files, such as `.git`, may be there: none is overwritten.
fn require_empty(folder: &Path) -> anyhow::Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let name = folder.display();
    anyhow::ensure!(
        !folder.join(grader_course::CONFIG).exists(),
        "{name} already holds a course, so nothing was written. In it, `grader update` takes a newer version and `grader reset ID` starts an exercise again"
    );
    for entry in folder.read_dir().with_context(|| format!("cannot use {name} as a folder"))? {
        let is_hidden = is_clutter(&entry?.file_name().to_string_lossy());
        anyhow::ensure!(is_hidden, "{name} is not empty, so nothing was written; name a new folder");
    }
    Ok(())
}

/// The text as one argument of a shell command.
fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
