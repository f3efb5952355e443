//! Gradescope's `results.json`. All its text is marked as plain, because the default is HTML.

use super::autograder::Autograder;
use crate::terminal::{self, count, plain};
use anyhow::Context as _;
use grader_course::{Exercise, Late};
use grader_report::{CheckResult, ExerciseResult, Kind, Points, Status};
use serde::{Deserialize, Serialize};
use std::{fs, path::Path};

const UNFINISHED: &str = "Grading stopped before this exercise was done, so this is not your grade for it. \
    Submit again, and if that does not help, tell the course's staff.";
const FAULT: &str = "The autograder failed, through no fault of yours, and gave no grade. \
    Tell the course's staff, who can see why and run it again.";

/// When students see a test.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Once the grades are published
    AfterPublished,
    /// Once the due date, and any late due date, has passed
    AfterDueDate,
    /// Never
    #[value(name = "never")]
    Hidden,
    #[value(skip)]
    Visible,
}

#[derive(Serialize)]
pub struct Results {
    /// It wins over the sum of the tests. Without either, Gradescope reports an error rather than a zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: Visibility,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Points>,
    output: String,
    visibility: Visibility,
}

impl Results {
    pub fn of_fault() -> Self {
        Self::with(None, FAULT.into(), Vec::new())
    }

    /// The results so far: `graded` are those of the autograder's first exercises.
    pub fn new(autograder: &Autograder, graded: &[ExerciseResult], penalty: Option<Late>) -> Self {
        let (mut tests, mut remarks) = (Vec::new(), Vec::new());
        for (position, exercise) in autograder.exercises.iter().enumerate() {
            let Some(mut result) = graded.get(position).cloned() else {
                tests.push(Test::unfinished(exercise));
                continue;
            };
            result.conceal();
            remarks.extend(result.notes.iter().chain(&result.flags).map(|note| plain(note)));
            tests.extend(result.checks.iter().map(|check| Test::of(autograder, exercise, check)));
        }
        let unseen = tests.iter().filter(|test| test.visibility != Visibility::Visible).count();
        remarks.extend((unseen > 0).then(|| format!("Your grade also counts {}.", count(unseen, "hidden check"))));
        let mut score: Points = tests.iter().filter_map(|test| test.score).sum();
        if let Some(late @ Late { days, percent }) = penalty {
            score = score.times(late.share_kept());
            remarks.push(format!("This is {} late, so the total is {percent}% less.", count(days as usize, "day")));
        }
        Self::with((graded.len() == autograder.exercises.len()).then_some(score), remarks.join("\n"), tests)
    }

    fn with(score: Option<Points>, output: String, tests: Vec<Test>) -> Self {
        Self {
            score,
            output,
            output_format: "text",
            test_output_format: "text",
            test_name_format: "text",
            stdout_visibility: Visibility::Hidden,
            tests,
        }
    }

    /// By rename, so that the file is whole whenever the run is cut off.
    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let (draft, json) = (path.with_extension("part"), serde_json::to_string_pretty(self)? + "\n");
        let saved = fs::write(&draft, json).and_then(|()| fs::rename(&draft, path));
        saved.with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Test {
    fn of(autograder: &Autograder, exercise: &Exercise, check: &CheckResult) -> Self {
        let name = format!("{}: {}", exercise.id, check.name);
        if check.kind == Kind::Manual {
            // Without points, as staff mark it with Gradescope's own rubric.
            let (status, output) = match &check.answer {
                Some(answer) => ("passed", format!("The staff will mark this answer:\n{}", plain(answer))),
                None => ("failed", "There is no answer for the staff to mark.".into()),
            };
            return Self { name, status, score: None, max_score: None, output, visibility: Visibility::Visible };
        }
        // Students may submit again and again, and would find an answer by trying.
        let is_secret = check.hidden || check.kind == Kind::Answer && !exercise.is_practice(&check.subject);
        let details = anstream::adapter::strip_str(&terminal::details(check).join("\n")).to_string();
        let weight = autograder.weight(exercise);
        Self {
            name,
            status: if check.status == Status::Passed { "passed" } else { "failed" },
            score: check.score.map(|score| score.times(weight)),
            max_score: Some(check.max_score.times(weight)),
            output: textwrap::dedent(&details),
            visibility: if is_secret { autograder.settings.hidden } else { Visibility::Visible },
        }
    }

    fn unfinished(exercise: &Exercise) -> Self {
        Self {
            name: format!("{}: {}", exercise.id, exercise.title),
            status: "failed",
            score: None,
            max_score: None,
            output: UNFINISHED.into(),
            visibility: Visibility::Visible,
        }
    }
}
