//! The result of grading, as data. Terminal, JSON, HTML and LMS output only render it.

mod points;
mod retry;

pub use points::Points;
pub use retry::settled;
use serde::{Deserialize, Serialize};

/// The format of [`Report`] that this grader writes.
pub const VERSION: u32 = 1;

/// What `check --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// See [`VERSION`].
    pub version: u32,
    /// The sum of the scores that exist so far.
    pub score: Points,
    /// What all the checks listed are worth.
    pub max_score: Points,
    /// In the course's order.
    pub exercises: Vec<ExerciseResult>,
}

impl Report {
    /// Adds the exercises up.
    pub fn new(exercises: Vec<ExerciseResult>) -> Self {
        Self {
            version: VERSION,
            score: exercises.iter().map(|exercise| exercise.score).sum(),
            max_score: exercises.iter().map(|exercise| exercise.max_score).sum(),
            exercises,
        }
    }

    /// Every check of every exercise.
    pub fn checks(&self) -> impl Iterator<Item = &CheckResult> {
        self.exercises.iter().flat_map(|exercise| &exercise.checks)
    }
}

/// One student's work on one exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExerciseResult {
    /// Such as `3.3`.
    pub id: String,
    /// The spec's title.
    pub title: String,
    /// The sum of the scores that exist so far.
    pub score: Points,
    /// What all the checks listed are worth.
    pub max_score: Points,
    /// How many hidden checks were not run.
    pub hidden_remaining: usize,
    /// The level of isolation that the code ran under.
    pub isolation: String,
    /// Remarks for the student, such as a file accepted under another name.
    pub notes: Vec<String>,
    /// What a TA should look at, such as a file that cannot be parsed.
    pub flags: Vec<String>,
    /// Code checks, then written answers.
    pub checks: Vec<CheckResult>,
}

impl ExerciseResult {
    /// Brings the totals up to date with the checks.
    pub fn add_up(&mut self) {
        self.score = self.checks.iter().filter_map(|check| check.score).sum();
        self.max_score = self.checks.iter().map(|check| check.max_score).sum();
    }

    /// What the checks that wait for a mark, or for the graded run, are worth.
    pub fn waiting(&self) -> Points {
        self.checks.iter().filter(|check| check.status == Status::Waiting).map(|check| check.max_score).sum()
    }

    /// Whether a check could not be judged through a fault of the grader.
    pub fn has_fault(&self) -> bool {
        self.checks.iter().any(|check| check.status == Status::Fault)
    }

    /// Removes what would reveal a hidden case. Students see only concealed results.
    pub fn conceal(&mut self) {
        for check in self.checks.iter_mut().filter(|check| check.hidden) {
            check.evidence = None;
        }
    }
}

/// The verdict on one check or written answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    /// The claim that was checked.
    pub name: String,
    /// How it was checked.
    pub kind: Kind,
    /// The one function, or answer key, that the points are for.
    pub subject: String,
    /// Whether its cases are secret.
    pub hidden: bool,
    /// The verdict.
    pub status: Status,
    /// `None` while it waits for a mark, and after a fault of the grader.
    pub score: Option<Points>,
    /// What it is worth.
    pub max_score: Points,
    /// The verdict in plain words. It never holds anything of a hidden case.
    pub message: String,
    /// The known mistake that was recognised: its name, a colon and its explanation.
    pub diagnosis: Option<String>,
    /// That mistake's name alone, for counting across a class.
    pub mistake: Option<String>,
    /// What the student wrote, for a written answer.
    pub answer: Option<String>,
    /// The case that failed.
    pub evidence: Option<Evidence>,
}

impl CheckResult {
    /// The recognised mistake's name, and its explanation.
    pub fn named_mistake(&self) -> Option<(&str, &str)> {
        let (name, diagnosis) = self.mistake.as_deref().zip(self.diagnosis.as_deref())?;
        Some((name, diagnosis.strip_prefix(&format!("{name}: ")).unwrap_or(diagnosis)))
    }
}

/// A failing case, written out for a person.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// What was evaluated, such as `ridge(X, y, lambda)`.
    pub call: String,
    /// The name and value of each symbol in it.
    pub inputs: Vec<(String, String)>,
    /// The right value, or the bound on it.
    pub expected: Option<String>,
    /// The student's value.
    pub got: Option<String>,
    /// What can be seen in the wrong value, or where the code panicked.
    pub observation: Option<String>,
    /// What the student's code printed on this case.
    pub printed: Option<String>,
}

/// How a check is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Code, on fixed cases.
    Snapshot,
    /// Code, on drawn cases.
    Property,
    /// A written answer that the grader judges.
    Answer,
    /// A written answer that a person marks.
    Manual,
}

/// A verdict. Each limit has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Full points.
    Passed,
    /// A wrong value.
    Failed,
    /// Still as in the starter: `todo!()`, or an empty answer.
    NotWritten,
    /// The file or function is not there.
    Missing,
    /// The function has other types than the starter's.
    WrongSignature,
    /// The function does not compile.
    CompileError,
    /// A written answer that cannot be read, or whose shapes don't fit.
    Unreadable,
    /// It calls a function that must be fixed first.
    Blocked,
    /// The code panicked.
    Panicked,
    /// The program exited or was killed before it answered.
    Crashed,
    /// The limit on CPU time.
    TimeLimit,
    /// The backstop on wall time.
    WallLimit,
    /// The limit on memory.
    MemoryLimit,
    /// The limit on the stack.
    StackLimit,
    /// The limit on printing.
    OutputLimit,
    /// The limit on the size of a returned value.
    ReplyLimit,
    /// The limit on the size of the file.
    SourceLimit,
    /// The limit on the compiler's time.
    BuildTimeLimit,
    /// The limit on the compiler's memory.
    BuildMemoryLimit,
    /// It waits for a person's mark, or for the graded run.
    Waiting,
    /// A person has marked it.
    Marked,
    /// The grader failed. There is no score.
    Fault,
}

impl Status {
    /// Whether the student has something to fix.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Passed | Self::Waiting | Self::Marked | Self::Fault)
    }
}
