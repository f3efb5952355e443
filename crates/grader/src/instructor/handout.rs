//! `grader handout`: writes the course that students get.
//!
//! A handout is built up from what students need, never copied with parts left out,
//! so a stray file of the instructor's cannot leak.

use super::{derived, staff_course};
use crate::terminal::{count, plain};
use crate::{Context, Exit};
use anyhow::Context as _;
use grader_course::{CONFIG, Course, Exercise, Problems, Source};
use grader_judge::gather;
use grader_runner::Runner;
use std::fs;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  grader handout --out ../students           every exercise
  grader handout 3.1 3.2 --out ../students   only those of the first week";

/// Write the students' copy of the course, which holds no solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercises [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// A new folder, or an earlier handout that nobody has worked in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// Files, each by its path in the handout.
type Files = Vec<(String, Vec<u8>)>;

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = staff_course(context)?;
    let exercises = course.select(&arguments.ids)?;
    let out = &arguments.out;
    let is_zip = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    anyhow::ensure!(!is_zip, "a handout is a folder; write it, and then zip that");
    let outdated = replaceable(out, &course)?;
    let files = files(&course, &context.runner()?, &exercises)?;
    for (path, contents) in &files {
        super::write(out, path, contents)?;
    }
    for path in outdated.iter().filter(|old| files.iter().all(|(new, _)| new != *old)) {
        let file = out.join(path);
        if file.exists() {
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
    }
    anstream::println!("Wrote {} to {}.", count(exercises.len(), "exercise"), plain(&out.to_string_lossy()));
    Ok(Exit::Done)
}

/// The exercises' files of the earlier handout in `out`. Anything else there is refused.
fn replaceable(out: &Path, course: &Course) -> anyhow::Result<Vec<String>> {
    if !out.exists() {
        return Ok(Vec::new());
    }
    let mut entries = out.read_dir().with_context(|| format!("cannot use {} as a folder", out.display()))?;
    if entries.all(|entry| entry.is_ok_and(|entry| entry.file_name() == ".git")) {
        return Ok(Vec::new());
    }
    let earlier = Course::open(out).ok().filter(|course| course.settings.handout);
    let earlier =
        earlier.with_context(|| format!("{} is neither empty nor a handout; choose another folder", out.display()))?;
    anyhow::ensure!(
        earlier.settings.title == course.settings.title,
        "{} holds another course, \"{}\"; choose another folder",
        out.display(),
        earlier.settings.title
    );
    let mut paths = Vec::new();
    for exercise in earlier.select(&[])? {
        for (path, starter) in exercise.student_files()? {
            let work = Source::find(out, &format!("exercises/{path}"))?.filter(|file| file.text != starter);
            anyhow::ensure!(
                work.is_none(),
                "someone has worked in {}/exercises/{path}; choose another folder",
                out.display()
            );
            paths.extend([format!("exercises/{path}"), format!("{CONFIG}/starters/{path}")]);
        }
        paths.push(exercise.recording_path());
        paths.extend(exercise.helpers.into_iter().chain([exercise.spec_file]).map(|file| file.path));
    }
    Ok(paths)
}

fn files(course: &Course, runner: &Runner, exercises: &[Exercise]) -> anyhow::Result<Files> {
    let mut problems = Problems::default();
    let mut files: Files = vec![
        (format!("{CONFIG}/course.toml"), course.settings.for_handout().into()),
        ("Cargo.toml".into(), grader_course::WORKSPACE.into()),
        ("exercises/Cargo.toml".into(), grader_course::manifest(exercises).into()),
    ];
    for exercise in exercises {
        files.extend(gather(&mut problems, files_of(course, runner, exercise))?.into_iter().flatten());
    }
    Ok(problems.or(files)?)
}

fn files_of(course: &Course, runner: &Runner, exercise: &Exercise) -> Result<Files, grader_judge::Error> {
    // With an outdated snapshot, a right solution would fail in every student's hands.
    if let Some(outdated) = derived::snapshots(course, runner, exercise)?.iter().find(|change| change.new.is_some()) {
        return Err(outdated.problem().into());
    }
    let recording = grader_judge::handout_recording(runner, exercise)?;
    let mut files: Files = vec![
        (exercise.spec_file.path.clone(), exercise.spec_for_handout().into()),
        (exercise.recording_path(), recording.bytes),
    ];
    let helpers = exercise.helpers.iter().filter(|_| recording.needs_helpers);
    files.extend(helpers.map(|file| (file.path.clone(), file.text.clone().into())));
    for (path, text) in exercise.student_files()? {
        files.push((format!("{CONFIG}/starters/{path}"), text.clone().into()));
        files.push((format!("exercises/{path}"), text.into()));
    }
    Ok(files)
}
