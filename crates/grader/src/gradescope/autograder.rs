//! An autograder: what it grades, and one run of it on a submission.

use super::lateness;
use super::results::{Results, Visibility};
use crate::exit::Fault;
use crate::{Context, Exit, terminal};
use anyhow::Context as _;
use grader_course::{Assignment, Course, Exercise};
use grader_judge::{Checks, Judge};
use grader_report::{ExerciseResult, Kind, Points, Report, settled};
use grader_runner::Runner;
use grader_submission::{Bundle, Found, Work};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

/// The format of the zip.
pub const VERSION: u32 = 1;

// Places in the zip.
pub const SETTINGS: &str = "autograder.json";
pub const COURSE: &str = "course";

/// Where the zip holds the course's data file of this position. The original may be anywhere.
pub fn data_path(position: usize) -> String {
    format!("data/{position}.csv")
}

/// What was chosen at the export.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    /// See [`VERSION`].
    pub version: u32,
    pub exercises: Vec<String>,
    pub assignment: Option<String>,
    pub secret_seed: u64,
    /// When students see hidden checks, and answers that are not for practice.
    pub hidden: Visibility,
}

pub struct Autograder {
    pub settings: Settings,
    pub exercises: Vec<Exercise>,
    assignment: Option<Assignment>,
}

impl Autograder {
    pub fn new(course: &Course, settings: Settings) -> anyhow::Result<Self> {
        course.require_solutions()?;
        let assignment = settings.assignment.as_ref().map(|name| course.assignment(name)).transpose()?.cloned();
        let exercises = course.select(assignment.as_ref().map_or(&settings.exercises, |chosen| &chosen.exercises))?;
        Ok(Self { settings, exercises, assignment })
    }

    pub fn unpacked_in(root: &Path) -> anyhow::Result<Self> {
        let source = std::path::absolute(root.join("source"))?;
        let path = source.join(SETTINGS);
        let read = || Ok::<_, anyhow::Error>(serde_json::from_slice(&fs::read(&path)?)?);
        let settings: Settings = read().with_context(|| format!("cannot read {}", path.display()))?;
        anyhow::ensure!(
            settings.version == VERSION,
            "another version of the grader wrote {}; export again",
            path.display()
        );
        let mut course = Course::open(&source.join(COURSE))?;
        for (position, file) in course.settings.data.values_mut().enumerate() {
            *file = source.join(data_path(position));
        }
        Self::new(&course, settings)
    }

    pub fn weight(&self, exercise: &Exercise) -> f64 {
        self.assignment.as_ref().map_or(1.0, |assignment| assignment.weight(&exercise.id))
    }

    /// Grades the solutions, which also fills the cache. Gives the points that a student can earn.
    pub fn prove(&self, runner: &Runner) -> anyhow::Result<Points> {
        let mut points = Points::ZERO;
        for exercise in &self.exercises {
            let solutions = exercise.solutions.as_ref().context("the course has no solutions")?;
            let [code, worksheet] = [&solutions.code, &solutions.worksheet].map(|file| {
                file.clone().map_or(Found::Missing, |file| Found::File { path: file.path, text: file.text })
            });
            let result = self.judge(runner, exercise, &Work { code, worksheet, notes: Vec::new() })?;
            for check in result.checks.iter().filter(|check| check.kind != Kind::Manual) {
                anyhow::ensure!(
                    check.score == Some(check.max_score),
                    "the solution of {} fails \"{}\": {}\n`grader verify` says more",
                    exercise.id,
                    check.name,
                    check.message
                );
                points = points + check.max_score.times(self.weight(exercise));
            }
        }
        Ok(points)
    }

    fn judge(&self, runner: &Runner, exercise: &Exercise, work: &Work) -> anyhow::Result<ExerciseResult> {
        let judge = Judge::new(runner, exercise, Checks::All { secret_seed: self.settings.secret_seed })?;
        Ok(settled(|| judge.judge(work)))
    }

    /// One exercise at a time, so that only one program or compiler needs memory.
    fn grade(&self, root: &Path, context: &Context) -> anyhow::Result<()> {
        let policy = self.assignment.as_ref().and_then(|assignment| assignment.late.as_ref());
        let penalty =
            policy.map(|policy| lateness::penalty(policy, &root.join("submission_metadata.json"))).transpose()?;
        let save = |graded: &[ExerciseResult]| Results::new(self, graded, penalty.flatten()).save(&results_path(root));
        let mut graded = Vec::new();
        let runner = context.runner()?;
        context.require_isolation(&runner)?;
        let bundle = Bundle::open(&root.join("submission"))?;
        for exercise in &self.exercises {
            let result = self.judge(&runner, exercise, &bundle.work(&exercise.id, &exercise.name))?;
            // Only staff see this, so it shows the hidden cases.
            terminal::print(&terminal::report(&Report::new(vec![result.clone()])))?;
            anyhow::ensure!(!result.has_fault(), "exercise {} could not be graded", exercise.id);
            graded.push(result);
            save(&graded)?;
        }
        Ok(terminal::print(&format!("Isolation: {}.\n", runner.isolation()))?)
    }
}

fn results_path(root: &Path) -> PathBuf {
    root.join("results/results.json")
}

/// Grades the submission in `root`. After any error, the results say that there is no grade.
pub fn grade(root: &Path, context: &Context) -> anyhow::Result<Exit> {
    // This stands if the grader is killed before it has graded anything.
    Results::of_fault().save(&results_path(root)).context(Fault)?;
    let outcome = Autograder::unpacked_in(root).and_then(|autograder| autograder.grade(root, context));
    if outcome.is_err() {
        // The first error is the one to report.
        let _ = Results::of_fault().save(&results_path(root));
    }
    outcome.map(|()| Exit::Done).context(Fault)
}
