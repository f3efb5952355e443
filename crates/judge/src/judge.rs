//! The one path from a student's files to a result, which `check` and `grade` share.

use crate::record::{Recorder, Request};
use crate::recording::Recording;
use crate::staff::Staff;
use crate::{Plot, Result, code, explain, plots, worksheet};
use grader_course::plan::Heading;
use grader_course::{Exercise, Problems};
use grader_report::{CheckResult, ExerciseResult, Kind, Points, Status};
use grader_runner::{Build, Runner};
use grader_submission::{Found, Work};
use std::fmt::Debug;
use std::path::Path;

/// Which checks to run.
#[derive(Clone, Copy, Debug)]
pub enum Checks {
    /// Those that students run.
    Visible,
    /// The hidden ones too.
    All {
        /// What their cases are drawn from.
        secret_seed: u64,
    },
}

/// Judges any number of submissions to one exercise.
pub struct Judge<'a> {
    staff: Staff<'a>,
    recording: Recording,
}

impl<'a> Judge<'a> {
    /// Records the checks, unless the cache or the handout has their recording.
    pub fn new(runner: &'a Runner, exercise: &'a Exercise, checks: Checks) -> Result<Self> {
        let staff = Staff::new(runner, exercise);
        let hidden_seed = match checks {
            Checks::Visible if !staff.has_solution() => return Ok(Self { recording: shipped(exercise)?, staff }),
            Checks::Visible => None,
            Checks::All { secret_seed } => Some(secret_seed),
        };
        let key = cache_key(runner, exercise, &checks);
        let recording = match runner.cache().get(&key).and_then(|bytes| Recording::from_bytes(&bytes).ok()) {
            Some(recording) => recording,
            None => {
                let recording = Recorder::new(&staff)?.record(Request::with_feedback(hidden_seed))?;
                runner.cache().put(&key, &recording.to_bytes());
                recording
            }
        };
        Ok(Self { staff, recording })
    }

    /// A fault of the grader is [`Status::Fault`] on the checks that it hit.
    pub fn judge(&self, work: &Work) -> ExerciseResult {
        self.judge_from(work, None)
    }

    /// Work that comes from a `workplace` will be back after an edit, so the compiler's state is kept for it.
    fn judge_from(&self, work: &Work, workplace: Option<&Path>) -> ExerciseResult {
        let exercise = self.staff.exercise;
        let mut result = ExerciseResult {
            id: exercise.id.clone(),
            title: exercise.title.clone(),
            score: Points::ZERO,
            max_score: Points::ZERO,
            hidden_remaining: self.recording.hidden_remaining,
            isolation: self.staff.runner.isolation().to_string(),
            notes: work.notes.clone(),
            flags: Vec::new(),
            checks: Vec::new(),
        };
        let headings: Vec<&Heading> = self.recording.checks.iter().map(|check| &check.heading).collect();
        if let Some((path, text)) = self.file(&work.code, "rs", &headings, &mut result) {
            match self.judge_code(text, workplace) {
                Ok(judged) => {
                    result.checks.extend(judged.checks);
                    result.notes.extend(judged.spare_error.as_deref().map(explain::spare_error));
                    result.flags.extend(judged.is_unparsable.then(|| format!("{path} cannot be parsed as Rust")));
                }
                Err(fault) => {
                    result.checks.extend(all(&headings, Status::Fault, &format!("the grader failed: {fault}")))
                }
            }
        }
        let headings: Vec<&Heading> = self.recording.answers.iter().map(|answer| &answer.heading).collect();
        if let Some((_, text)) = self.file(&work.worksheet, "md", &headings, &mut result) {
            let (checks, flags) = worksheet::judge(exercise, &self.recording, text);
            result.flags.extend(flags);
            result.checks.extend(checks);
        }
        result.add_up();
        result
    }

    fn judge_code(&self, source: &str, workplace: Option<&Path>) -> Result<code::Judged> {
        let exercise = self.staff.exercise;
        let file_name = format!("{}.rs", exercise.name);
        let owner = workplace.map(|place| format!("{}\n{}", place.display(), exercise.id));
        let build = self.staff.build(&file_name, source, &self.recording.functions);
        let build = Build { incremental: owner.as_deref(), forwarding: self.staff.has_solution(), ..build };
        code::judge(&self.staff, &self.recording, &build)
    }

    /// The file's path and text. Without a file, its checks get their results here.
    fn file<'w>(
        &self,
        found: &'w Found,
        extension: &str,
        headings: &[&Heading],
        result: &mut ExerciseResult,
    ) -> Option<(&'w str, &'w str)> {
        let name = format!("{}.{extension}", self.staff.exercise.name);
        let (status, why) = match found {
            _ if headings.is_empty() => return None,
            Found::File { path, text } => return Some((path, text)),
            Found::Missing => (Status::Missing, format!("{name} was not found")),
            Found::Ambiguous(paths) => {
                (Status::Missing, format!("several different files could be {name}: {}", paths.join(", ")))
            }
            Found::Unreadable(why) => (Status::Unreadable, why.clone()),
        };
        result.checks.extend(all(headings, status, &why));
        result.flags.extend((!matches!(found, Found::Missing)).then_some(why));
        None
    }

    /// The exercise's plots, from the student's functions.
    pub fn plots(&self, work: &Work) -> Vec<Plot> {
        plots::draw(&self.staff, &self.recording, work.code.text())
    }
}

/// One verdict for all of these, but that a person still marks what is theirs to mark.
fn all(headings: &[&Heading], status: Status, message: &str) -> Vec<CheckResult> {
    let status_of = |heading: &Heading| if heading.kind == Kind::Manual { Status::Waiting } else { status };
    headings.iter().map(|heading| explain::result(heading, status_of(heading), message)).collect()
}

fn shipped(exercise: &Exercise) -> Result<Recording> {
    let path = exercise.recording_path();
    let unusable = |why: &dyn std::fmt::Display| {
        Problems::one(format!("cannot use {path}: {why}; get the handout again, and run `grader update`"))
    };
    let bytes = std::fs::read(exercise.root.join(&path)).map_err(|error| unusable(&error))?;
    Ok(Recording::from_bytes(&bytes).map_err(|why| unusable(&why))?)
}

/// Names a cache entry by `what`, and by everything else that could change it.
fn cache_key(runner: &Runner, exercise: &Exercise, what: &dyn Debug) -> blake3::Hash {
    // Two builds of the grader may share a version number.
    let binary =
        std::env::current_exe().and_then(std::fs::metadata).ok().map(|file| (file.len(), file.modified().ok()));
    let facts = (binary, runner.toolchain(), runner.isolation().to_string(), exercise.fingerprint(), what);
    blake3::hash(format!("{facts:?}").as_bytes())
}

/// Runs the visible checks on the work that was found in `workplace`, or gives the last result if nothing has changed.
pub fn check(runner: &Runner, exercise: &Exercise, work: &Work, workplace: &Path) -> Result<ExerciseResult> {
    let key = cache_key(runner, exercise, work);
    if let Some(result) = runner.cache().get(&key).and_then(|bytes| postcard::from_bytes(&bytes).ok()) {
        return Ok(result);
    }
    let workplace = workplace.canonicalize().ok();
    let result = Judge::new(runner, exercise, Checks::Visible)?.judge_from(work, workplace.as_deref());
    if let Some(bytes) = postcard::to_stdvec(&result).ok().filter(|_| !result.is_doubtful()) {
        runner.cache().put(&key, &bytes);
    }
    Ok(result)
}
