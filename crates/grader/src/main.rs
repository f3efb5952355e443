//! The command line: parses arguments, calls a command and picks the exit code.

mod class;
mod context;
mod doctor;
mod exit;
mod gradescope;
mod instructor;
mod student;
mod study;
mod terminal;

use clap::{Parser, Subcommand};
use context::Context;
use exit::Exit;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  grader init ml && cd ml             start the built-in course
  grader check 3.3                    check one exercise
  grader grade class.zip --out marks  grade a class
  grader new 4.1 neighbours           add an exercise to a course";

/// Checks and grades exercises in Rust and in matrix algebra.
#[derive(Parser)]
#[command(name = "grader", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Student(student::Command),
    #[command(flatten)]
    Class(class::Command),
    #[command(flatten)]
    Instructor(instructor::Command),
    #[command(flatten)]
    Gradescope(gradescope::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Doctor(doctor::Command),
}

fn main() -> ExitCode {
    let Cli { context, command } = Cli::parse();
    let outcome = match command {
        Command::Student(command) => command.run(&context),
        Command::Class(command) => command.run(&context),
        Command::Instructor(command) => command.run(&context),
        Command::Gradescope(command) => command.run(&context),
        Command::Study(command) => command.run(&context),
        Command::Doctor(command) => command.run(&context),
    };
    outcome.unwrap_or_else(|error| Exit::report(&error)).into()
}
