//! The TA's commands.

mod explain;
mod grade;
mod pages;
mod publish;
mod run;
mod selection;
mod shard;
mod slurm;
mod summary;

use crate::exit::Fault;
use crate::{Context, Exit, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    Grade(Box<grade::Args>),
    Explain(explain::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        let outcome = match self {
            Self::Grade(arguments) => grade::run(&arguments, context),
            Self::Explain(arguments) => explain::run(&arguments),
        };
        // A full disk is no mistake in the command or its input.
        outcome.map_err(|error| match error.downcast_ref() {
            Some(grader_class::Error::Write { .. }) => error.context(Fault),
            _ => error,
        })
    }
}

fn note(text: &str) {
    anstream::eprintln!("note: {}", terminal::plain(text));
}
