//! The options that every command shares, and the course and runner that they lead to.

use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Context {
    /// The course's folder [default: found from the working directory upwards]
    #[arg(long, global = true, value_name = "DIR")]
    pub course: Option<PathBuf>,
    /// Run other people's code even where it cannot be isolated
    #[arg(long, global = true)]
    pub allow_unisolated: bool,
}
