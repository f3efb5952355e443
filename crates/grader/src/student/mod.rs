//! The student commands.

pub mod check;

use crate::{Context, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::Check(arguments) => check::run(arguments, context),
        }
    }
}
