//! `grader completions`: teaches a shell the commands and their options.

use crate::{Cli, Exit, terminal};
use clap::CommandFactory;
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  echo 'eval \"$(grader completions bash)\"' >> ~/.bashrc
  echo 'eval \"$(grader completions zsh)\"' >> ~/.zshrc
  grader completions fish > ~/.config/fish/completions/grader.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(arguments: Args) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "grader", &mut script);
    terminal::print(&String::from_utf8(script)?)?;
    Ok(Exit::Done)
}
