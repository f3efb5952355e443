//! The student's commands.

mod built_in;
pub mod check;
mod completions;
mod files;
mod hint;
mod init;
mod list;
mod pack;
mod pieces;
mod progress;
mod reset;
mod show;
mod update;
mod watch;

use crate::{Context, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::Args),
    List(list::Args),
    Check(check::Args),
    Watch(watch::Args),
    Hint(hint::Args),
    Show(show::Args),
    Reset(reset::Args),
    Update(update::Args),
    Pack(pack::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::Init(arguments) => init::run(arguments),
            Self::List(_) => list::run(context),
            Self::Check(arguments) => check::run(arguments, context),
            Self::Watch(arguments) => watch::run(arguments, context),
            Self::Hint(arguments) => hint::run(arguments, context),
            Self::Show(arguments) => show::run(arguments, context),
            Self::Reset(arguments) => reset::run(arguments, context),
            Self::Update(arguments) => update::run(arguments, context),
            Self::Pack(arguments) => pack::run(arguments, context),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}
