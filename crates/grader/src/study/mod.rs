//! The study commands.

use crate::{Context, Exit};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Context) -> anyhow::Result<Exit> {
        match self {}
    }
}
