//! `grader show`: one page with the worksheet, the results, and plots from the student's functions.

use super::pieces::{self, Piece};
use super::{files, progress};
use crate::{Context, Exit, terminal};
use grader_course::{Style, plan};
use grader_judge::{Checks, Judge, Plot};
use grader_page::{Axes, Series};
use grader_report::{CheckResult, ExerciseResult, Kind, Points};
use maud::{Markup, html};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

const EXAMPLES: &str = "\
Examples:
  grader show 3.2                              open it in your browser
  grader show 3.2 --no-open --out ridge.html   only write it";

/// Open a page with the worksheet, your results, and plots from your code
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercise, by id or name
    id: String,
    /// The page [default: .grader/pages/ID.html, in the course's folder]
    #[arg(long, value_name = "FILE", value_parser = files::ending_in("html"))]
    out: Option<PathBuf>,
    /// Write the page without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    let exercise = course.exercise(&arguments.id)?;
    let work = files::work(&course, std::slice::from_ref(&exercise))?.remove(0);
    let runner = context.runner()?;
    let result = grader_judge::check(&runner, &exercise, &work, &files::exercises(&course))?;
    let plots = Judge::new(&runner, &exercise, Checks::Visible)?.plots(&work);
    let blank = exercise.blank_worksheet()?;
    let worksheet = work.worksheet.text().unwrap_or(&blank);

    let out = match arguments.out {
        Some(out) => out,
        None => files::state(&course)?.join(format!("pages/{}.html", exercise.id)),
    };
    files::write(&out, page(&result, worksheet, &plots))?;
    terminal::print(&format!("Wrote {}\n", files::shown(&out)))?;
    if !arguments.no_open
        && let Err(error) = open(&out)
    {
        terminal::print(&format!("Open it in your browser: none could be started ({error}).\n"))?;
    }
    Ok(if result.has_fault() { Exit::Fault } else { Exit::Done })
}

/// Hands the page to `$BROWSER`, or to the desktop, and does not wait.
fn open(page: &Path) -> io::Result<()> {
    let desktop = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };
    let mut browser = Command::new(env::var_os("BROWSER").unwrap_or_else(|| desktop.into()));
    browser.arg(std::path::absolute(page)?).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    browser.spawn().map(drop)
}

fn page(result: &ExerciseResult, worksheet: &str, plots: &[Plot]) -> String {
    let title = format!("{} {}", result.id, result.title);
    let pieces = pieces::split(without_title(worksheet));
    // An answer's verdict stands beside its question, so the list of results leaves it out.
    let mut listed = result.clone();
    listed.checks.retain(|check| {
        !pieces.iter().any(|piece| matches!(piece, Piece::Answer(block) if answers(check, &block.key)))
    });
    let has_worksheet = !worksheet.trim().is_empty();
    let body = html! {
        h1 { (title) }
        (summary(result))
        nav {
            @if has_worksheet { a href="#worksheet" { "Worksheet" } }
            @if !listed.checks.is_empty() { a href="#results" { "Results" } }
            @if !plots.is_empty() { a href="#plots" { "Plots" } }
        }
        section #worksheet {
            @for piece in &pieces {
                @match piece {
                    Piece::Text(text) => (grader_page::markdown(text)),
                    Piece::Answer(block) => (question(&block.text, result.checks.iter().find(|check| answers(check, &block.key)))),
                }
            }
        }
        section #results {
            @if !listed.checks.is_empty() { h2 { "Results" } }
            (grader_page::result(&listed))
        }
        @if !plots.is_empty() {
            section #plots {
                h2 { "Plots from your code" }
                .charts { @for plot in plots { (figure(plot)) } }
            }
        }
    };
    grader_page::frame(&title, body)
}

/// The page has a title of its own.
fn without_title(worksheet: &str) -> &str {
    let rest = worksheet.trim_start().strip_prefix("# ").and_then(|rest| rest.split_once('\n'));
    rest.map_or(worksheet, |(_, body)| body)
}

fn answers(check: &CheckResult, key: &str) -> bool {
    matches!(check.kind, Kind::Answer | Kind::Manual) && check.subject.eq_ignore_ascii_case(key)
}

fn summary(result: &ExerciseResult) -> Markup {
    let tasks = progress::tasks(result);
    let done = tasks.iter().filter(|task| task.state.is_done()).count();
    let waiting = result.waiting();
    html! {
        progress value=(done) max=(tasks.len()) aria-label="Functions and questions done" {}
        p {
            strong { (result.score) " of " (result.max_score) " points." }
            @if waiting > Points::ZERO { " Points decided after hand-in: " (waiting) "." }
            " You have done " (done) " of " (tasks.len()) " functions and questions."
            @if let Some(task) = progress::next(tasks) { " Next: " code { (task.check.subject) } "." }
        }
    }
}

fn question(written: &str, check: Option<&CheckResult>) -> Markup {
    html! {
        .question {
            @if !written.is_empty() { (grader_page::answer(check.map_or(Kind::Manual, |check| check.kind), written)) }
            @match check {
                Some(check) => (grader_page::check(check)),
                None => p.muted { "This block is not one of the exercise's questions." },
            }
        }
    }
}

fn figure(plot: &Plot) -> Markup {
    let Plot { axes: plan::Axes { title, x_label, y_label, log_x, log_y }, series } = plot;
    let drawn = |series: &grader_judge::Series| Series {
        name: series.name.clone(),
        style: match series.style {
            Style::Line => grader_page::Style::Line,
            Style::Points => grader_page::Style::Points,
        },
        points: series.points.clone(),
    };
    match series {
        Ok(series) => {
            let axes = Axes { title, x_label, y_label, log_x: *log_x, log_y: *log_y };
            grader_page::plot(&axes, &series.iter().map(drawn).collect::<Vec<_>>())
        }
        Err(note) => grader_page::missing_plot(title, note),
    }
}
