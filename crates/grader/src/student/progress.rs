//! How far a student has come, by function and question, and what to do next.

use super::files;
use crate::terminal::plain;
use grader_course::{Course, Exercise};
use grader_report::{CheckResult, ExerciseResult, Kind, Status};

/// How one function or question stands. The states that need attention sooner come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Failing,
    NotWritten,
    /// It calls a function that must be fixed first.
    Blocked,
    /// The grader failed on it.
    Unknown,
    /// It is answered, and is marked after hand-in.
    Waiting,
    Passed,
}

impl State {
    fn of(check: &CheckResult) -> Self {
        match check.status {
            Status::Passed | Status::Marked => Self::Passed,
            Status::Waiting if check.answer.is_some() => Self::Waiting,
            Status::Waiting | Status::NotWritten | Status::Missing => Self::NotWritten,
            Status::Blocked => Self::Blocked,
            Status::Fault => Self::Unknown,
            _ => Self::Failing,
        }
    }

    pub fn is_done(self) -> bool {
        self >= Self::Waiting
    }
}

/// One function, or one question of the worksheet.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub state: State,
    /// The first of its checks that is in that state.
    pub check: &'a CheckResult,
}

impl Task<'_> {
    pub fn is_code(&self) -> bool {
        is_code(self.check)
    }

    /// Whether the check is one of this task's. A function and a question may share a name.
    pub fn owns(&self, check: &CheckResult) -> bool {
        check.subject == self.check.subject && is_code(check) == self.is_code()
    }

    /// Such as "`ridge` in exercises/3.2/regularization.rs".
    pub fn place(&self, course: &Course, exercise: &Exercise) -> String {
        let extension = if self.is_code() { "rs" } else { "md" };
        let file = files::exercises(course).join(&exercise.id).join(format!("{}.{extension}", exercise.name));
        format!("`{}` in {}", plain(&self.check.subject), files::shown(&file))
    }
}

fn is_code(check: &CheckResult) -> bool {
    matches!(check.kind, Kind::Snapshot | Kind::Property)
}

/// The functions and then the questions, in the spec's order.
pub fn tasks(result: &ExerciseResult) -> Vec<Task<'_>> {
    let mut tasks: Vec<Task> = Vec::new();
    for check in &result.checks {
        let new = Task { state: State::of(check), check };
        match tasks.iter_mut().find(|task| task.owns(check)) {
            Some(task) if new.state < task.state => *task = new,
            Some(_) => {}
            None => tasks.push(new),
        }
    }
    tasks
}

/// What to work on: the first thing that is wrong, or else the first that is not written.
pub fn next<'a>(tasks: impl IntoIterator<Item = Task<'a>>) -> Option<Task<'a>> {
    tasks.into_iter().filter(|task| !task.state.is_done()).min_by_key(|task| task.state)
}

/// Whether nothing has been written yet.
pub fn is_untouched(result: &ExerciseResult) -> bool {
    tasks(result).iter().all(|task| matches!(task.state, State::NotWritten | State::Blocked))
}

/// The position of the exercise to work on: the first one begun but not finished, or else the first not begun.
pub fn next_exercise(results: &[ExerciseResult]) -> Option<usize> {
    let unfinished = (0..results.len()).filter(|&position| next(tasks(&results[position])).is_some());
    unfinished.min_by_key(|&position| is_untouched(&results[position]))
}
