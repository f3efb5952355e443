//! `grader pack`: writes the zip to hand in, and says what it still lacks.

use super::check;
use super::files::{self, Backup};
use super::progress::{self, State, Task};
use crate::terminal::{self, BOLD, GREEN, RED, YELLOW, count, plain, wrapped};
use crate::{Context, Exit};
use anyhow::Context as _;
use grader_course::{Course, Exercise};
use grader_report::ExerciseResult;
use grader_submission::Found;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use zip::write::{SimpleFileOptions, ZipWriter};

const EXAMPLES: &str = "\
Examples:
  grader pack                           every exercise, into submission.zip
  grader pack 3.1 3.2 --out week1.zip   only these";

/// Write the zip to hand in, and say what is still unanswered
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercises, by id or name [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// The zip [default: submission.zip, in the course's folder]
    #[arg(long, value_name = "FILE", value_parser = files::ending_in("zip"))]
    out: Option<PathBuf>,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    let exercises = course.select(&arguments.ids)?;
    let out = arguments.out.unwrap_or_else(|| course.root.join("submission.zip"));
    let real = std::path::absolute(&out)?.parent().and_then(|folder| folder.canonicalize().ok());
    anyhow::ensure!(
        !real.is_some_and(|folder| folder.starts_with(files::exercises(&course))),
        "a zip inside exercises/ would be taken for a second copy of your work; give --out another folder"
    );

    // The zip is written before anything runs, so that no fault of the grader can hold up a hand-in.
    let contents = contents(&course, &exercises)?;
    anyhow::ensure!(
        !contents.is_empty(),
        "exercises/ holds none of these exercises' files, so there is nothing to pack"
    );
    let earlier = Backup::new(&course).replace(&out, zip(&contents)?)?;
    terminal::print(&format!("Wrote {BOLD}{}{BOLD:#} with {}.\n", files::shown(&out), count(contents.len(), "file")))?;
    if let Some(earlier) = earlier {
        terminal::print(&format!("The earlier one is kept in {}\n", files::shown(&earlier)))?;
    }

    let report = context.runner().and_then(|runner| check::results(&runner, &exercises, &out));
    let report = report.context("the zip is written, but could not be checked")?;
    let lines: Vec<String> = report.exercises.iter().flat_map(shortfall).collect();
    let closing = match progress::next_exercise(&report.exercises) {
        Some(_) => "You can hand it in as it is, or finish these and pack again.",
        None => "Everything is answered, and every visible check passes. Hand it in.",
    };
    terminal::print(&format!("\n{}\n\n{closing}\n", lines.join("\n")))?;
    Ok(Exit::Done)
}

/// The files that `check` judges, each under the name that the course gives it.
fn contents(course: &Course, exercises: &[Exercise]) -> anyhow::Result<Vec<(String, String)>> {
    let mut contents = Vec::new();
    for (exercise, work) in exercises.iter().zip(files::work(course, exercises)?) {
        for (path, _) in exercise.student_files()? {
            match if path.ends_with(".rs") { &work.code } else { &work.worksheet } {
                Found::File { path: found, text } if text.contains(char::REPLACEMENT_CHARACTER) => {
                    let remark = format!(
                        "exercises/{found} has characters that cannot be read; save it as UTF-8 and pack again."
                    );
                    anstream::eprintln!("{}", wrapped(&remark, "warning: ", YELLOW).join("\n"));
                    contents.push((path, text.clone()));
                }
                Found::File { text, .. } => contents.push((path, text.clone())),
                Found::Missing => {}
                Found::Ambiguous(paths) => anyhow::bail!(
                    "nothing was packed, because several different files could be {path}: {}. Keep just one in exercises/",
                    paths.join(", ")
                ),
                Found::Unreadable(why) => anyhow::bail!("nothing was packed: {why}"),
            }
        }
    }
    Ok(contents)
}

/// The same files give the same bytes, so packing twice leaves no needless backup.
fn zip(contents: &[(String, String)]) -> anyhow::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in contents {
        zip.start_file(path, SimpleFileOptions::default().last_modified_time(zip::DateTime::default()))?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn shortfall(result: &ExerciseResult) -> Vec<String> {
    let tasks = progress::tasks(result);
    let verdict = match progress::next(tasks.iter().copied()) {
        None => format!("{GREEN}complete{GREEN:#}"),
        Some(_) if progress::is_untouched(result) => format!("{YELLOW}not started{YELLOW:#}"),
        Some(_) => format!("{} of {} points so far", result.score, result.max_score),
    };
    let mut lines = vec![format!("{BOLD}{} {}:{BOLD:#} {verdict}", plain(&result.id), plain(&result.title))];
    let groups = [
        ("failing", State::Failing, None, RED),
        ("not written", State::NotWritten, Some(true), YELLOW),
        ("unanswered", State::NotWritten, Some(false), YELLOW),
        ("blocked", State::Blocked, None, YELLOW),
        ("not checked", State::Unknown, None, YELLOW),
    ];
    for (label, state, is_code, style) in groups {
        let members =
            tasks.iter().filter(|task| task.state == state && is_code.is_none_or(|is_code| is_code == task.is_code()));
        // A question can share its key with a function.
        let name = |task: &Task| {
            let kind = if is_code.is_none() && !task.is_code() { " (answer)" } else { "" };
            format!("{}{kind}", task.check.subject)
        };
        let names: Vec<String> = members.map(name).collect();
        lines.extend(wrapped(&names.join(", "), &format!("  {label:<13}"), style));
    }
    lines
}
