//! `grader check`: the visible checks, on a student's own work or on any other.

use crate::{Context, Exit, terminal};
use grader_course::{Course, Exercise};
use grader_report::{ExerciseResult, Kind, Report};
use grader_runner::Runner;
use grader_submission::{Bundle, Found, Work};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  grader check 3.3                           one exercise
  grader check                               all of them
  grader check 3.3 --submission attempt.rs   a file from elsewhere";

/// Run the visible checks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercises, by id or name [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// A folder or zip that holds the files at any depth, or one file [default: exercises/]
    #[arg(long, value_name = "PATH")]
    submission: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    let exercises = course.select(&arguments.ids)?;
    let runner = context.runner()?;
    let submission = arguments.submission.unwrap_or_else(|| course.root.join("exercises"));
    if is_foreign(&submission, &course) {
        context.require_isolation(&runner)?;
    }
    let rust = runner.rust_release();
    for note in course.settings.version_notes(env!("CARGO_PKG_VERSION"), rust) {
        anstream::eprintln!("note: {}", terminal::plain(&note));
    }
    let report = results(&runner, &exercises, &submission)?;
    terminal::print(&if arguments.json {
        serde_json::to_string_pretty(&report)? + "\n"
    } else {
        terminal::report(&report)
    })?;
    Ok(if report.exercises.iter().any(ExerciseResult::has_fault) {
        Exit::Fault
    } else if report.checks().any(|check| check.status.is_failure()) {
        Exit::Failed
    } else {
        Exit::Done
    })
}

fn is_foreign(submission: &Path, course: &Course) -> bool {
    let is_own = |real: &Path| ["exercises", "solutions"].iter().any(|own| real.starts_with(course.root.join(own)));
    submission.canonicalize().is_ok_and(|real| !is_own(&real))
}

/// The visible checks of these exercises, on the work in `submission`.
pub fn results(runner: &Runner, exercises: &[Exercise], submission: &Path) -> anyhow::Result<Report> {
    let bundle = Bundle::open(submission)?;
    if bundle.is_single_file() {
        return one_file(runner, exercises, &bundle, submission);
    }
    let check = |exercise: &Exercise| {
        grader_judge::check(runner, exercise, &bundle.work(&exercise.id, &exercise.name), submission)
    };
    Ok(Report::new(match exercises {
        // The edit loop starts no threads.
        [only] => vec![check(only)?],
        _ => exercises.par_iter().map(check).collect::<Result<_, _>>()?,
    }))
}

/// Whoever names one file asks about that file, so the checks of its missing partner are left out.
fn one_file(runner: &Runner, exercises: &[Exercise], bundle: &Bundle, path: &Path) -> anyhow::Result<Report> {
    let work_for = |Exercise { id, name, .. }: &Exercise| match exercises {
        [_] => bundle.work_of_single_file(id, name),
        _ => bundle.work(id, name),
    };
    let is_found = |work: &Work| work.code != Found::Missing || work.worksheet != Found::Missing;
    let Some((exercise, work)) =
        exercises.iter().map(|exercise| (exercise, work_for(exercise))).find(|(_, work)| is_found(work))
    else {
        anyhow::bail!("cannot tell what {} is for: give a .rs or .md file, and its exercise's id", path.display());
    };
    let mut result = grader_judge::check(runner, exercise, &work, path)?;
    let is_code = work.code != Found::Missing;
    let all = result.checks.len();
    result.checks.retain(|check| matches!(check.kind, Kind::Snapshot | Kind::Property) == is_code);
    anyhow::ensure!(!result.checks.is_empty(), "exercise {} has nothing to check in {}", exercise.id, path.display());
    if result.checks.len() < all {
        let partner = if is_code { "md" } else { "rs" };
        result.notes.push(format!("{}.{partner} was not given, so its points are left out", exercise.name));
    }
    result.add_up();
    Ok(Report::new(vec![result]))
}
