//! Grading on Gradescope: the zip that staff upload, and the commands that it runs there.

mod autograder;
mod export;
mod lateness;
mod results;

use crate::{Context, Exit};
use autograder::Autograder;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Package the course for another service
    #[command(subcommand)]
    Export(Service),
    /// What an exported zip runs
    #[command(hide = true)]
    Gradescope {
        step: Step,
        /// The folder that holds source/, submission/ and results/
        root: PathBuf,
    },
}

#[derive(clap::Subcommand)]
pub enum Service {
    Gradescope(export::Args),
}

#[derive(Clone, clap::ValueEnum)]
pub enum Step {
    /// Fill the cache, while the image is built
    Prepare,
    /// Grade the submission
    Grade,
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::Export(Service::Gradescope(arguments)) => export::run(arguments, context),
            Self::Gradescope { step: Step::Prepare, root } => {
                let points = Autograder::unpacked_in(&root)?.prove(&context.runner()?)?;
                anstream::println!("The solutions earn all {points} points.");
                Ok(Exit::Done)
            }
            Self::Gradescope { step: Step::Grade, root } => autograder::grade(&root, context),
        }
    }
}
