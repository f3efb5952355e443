//! What `watch` shows: the one thing to work on in full, and all the rest in a few lines, so that
//! the verdict fits a small terminal.

use crate::student::progress::{self, State, Task};
use crate::terminal::{self, BOLD, DIM, GREEN, RED, WIDTH, YELLOW, count, plain};
use grader_report::{ExerciseResult, Status};
use std::io::{self, IsTerminal, Write};

/// Moves to the top left and clears the screen, but not what has scrolled off it.
const CLEAR: &str = "\x1b[H\x1b[J";
/// Clears the line that the cursor is on.
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Screen {
    has_keys: bool,
    is_terminal: bool,
    /// What was last drawn, if it is still current.
    drawn: String,
}

impl Screen {
    pub fn new(has_keys: bool) -> Self {
        Self { has_keys, is_terminal: io::stdout().is_terminal(), drawn: String::new() }
    }

    /// Says that a run has begun. The last verdict stays until there is a new one.
    pub fn checking(&mut self, ids: &[String]) -> io::Result<()> {
        self.drawn.clear();
        self.write(CLEAR_LINE, &format!("{YELLOW}Checking {}…{YELLOW:#}", plain(&ids.join(", "))))
    }

    pub fn draw(&mut self, text: &str) -> io::Result<()> {
        if self.drawn == text {
            return Ok(());
        }
        self.drawn = text.into();
        self.write(CLEAR, &format!("{text}\n{}", self.footer()))
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.write(CLEAR_LINE, &format!("{text}\n{}", self.footer()))
    }

    fn footer(&self) -> String {
        let keys = format!("  {BOLD}h{BOLD:#} hint  {BOLD}a{BOLD:#} all checks  {BOLD}q{BOLD:#} quit");
        format!("{DIM}Waiting for a save.{DIM:#}{}", if self.has_keys { &keys } else { "" })
    }

    /// On a terminal the cursor stays on the last line, so that the next write can replace it.
    fn write(&self, clearing: &str, text: &str) -> io::Result<()> {
        if self.is_terminal {
            // Not through anstream, which would drop this with the colours.
            io::stdout().write_all(clearing.as_bytes())?;
        }
        // Not through `terminal::print`: a reader that has left must end the watch.
        write!(anstream::stdout(), "{text}{}", if self.is_terminal { "" } else { "\n" })?;
        io::stdout().flush()
    }
}

/// An exercise with work left, and the first failure of the task at `place`.
pub fn unfinished(result: &ExerciseResult, task: Task, place: &str) -> String {
    let mut lines = overview(result);
    let advice = match task.state {
        State::NotWritten if task.check.status != Status::Missing => {
            if task.is_code() {
                "Write"
            } else {
                "Answer"
            }
        }
        _ => {
            // A later check may be the one that names the mistake.
            let named = result.checks.iter().find(|check| task.owns(check) && check.diagnosis.is_some());
            let check = named.filter(|_| task.check.diagnosis.is_none()).unwrap_or(task.check);
            lines.push(terminal::headline(check));
            lines.extend(terminal::details(check));
            lines.push(String::new());
            "Fix"
        }
    };
    lines.push(format!("{BOLD}{advice}{BOLD:#} {place}"));
    lines.join("\n") + "\n"
}

/// An exercise with nothing left to do, and where to go on unless the whole course is done.
pub fn finished(result: &ExerciseResult, next: Option<&str>) -> String {
    let mut lines = overview(result);
    lines.push(format!(
        "{GREEN}Every visible check passes.{GREEN:#} `grader show {}` opens your page.",
        plain(&result.id)
    ));
    if result.hidden_remaining > 0 {
        lines.push(format!("Still to run when it is graded: {}.", count(result.hidden_remaining, "hidden check")));
    }
    lines.push(format!("{BOLD}Next:{BOLD:#} {}", next.unwrap_or("run `grader pack`, and hand in the zip")));
    lines.join("\n") + "\n"
}

/// The title and points, then a mark for each function and each question.
fn overview(result: &ExerciseResult) -> Vec<String> {
    let mut lines = vec![format!(
        "{BOLD}{} {}{BOLD:#}: {} of {} points",
        plain(&result.id),
        plain(&result.title),
        result.score,
        result.max_score
    )];
    for note in &result.notes {
        lines.extend(terminal::note(note));
    }
    let (code, answers): (Vec<_>, Vec<_>) = progress::tasks(result).into_iter().partition(Task::is_code);
    // A no-break space keeps each mark on the line of its name.
    let named: Vec<String> =
        code.iter().map(|task| format!("{}\u{a0}{}", mark(task.state), plain(&task.check.subject))).collect();
    let marks: Vec<String> = answers.iter().map(|task| mark(task.state)).collect();
    for (label, text) in [("  code     ", named.join("  ")), ("  answers  ", marks.join(" "))] {
        let hanging = " ".repeat(label.len());
        let options = textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&hanging);
        let rows = textwrap::wrap(&text, options).into_iter().filter(|_| !text.is_empty());
        lines.extend(rows.map(|row| row.replace('\u{a0}', " ")));
    }
    lines.push(String::new());
    lines
}

fn mark(state: State) -> String {
    let (mark, style) = match state {
        State::Passed => ('✓', GREEN),
        State::Failing => ('✗', RED),
        State::NotWritten | State::Blocked => ('·', DIM),
        State::Waiting => ('…', YELLOW),
        State::Unknown => ('!', YELLOW),
    };
    format!("{style}{mark}{style:#}")
}
