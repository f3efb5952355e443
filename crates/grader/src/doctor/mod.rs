//! `grader doctor`: whether this machine can build and contain code, and what to do where it cannot.

mod examination;

use crate::terminal::{self, BOLD, GREEN, RED, YELLOW, wrapped};
use crate::{Context, Exit};
use anstyle::Style;
use examination::{Examination, Finding, Health};

const EXAMPLES: &str = "\
Examples:
  grader doctor                         this machine as it is
  GRADER_ISOLATION=jail grader doctor   as it would be without Landlock";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check the toolchain, the cache and the isolation, and say what to do about each
    #[command(after_help = EXAMPLES)]
    Doctor {
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        let Self::Doctor { json } = self;
        let examination = Examination::of_machine(context);
        terminal::print(&if json {
            serde_json::to_string_pretty(&examination)? + "\n"
        } else {
            examination.findings.iter().flat_map(lines).map(|line| line + "\n").collect()
        })?;
        let is_broken = examination.findings.iter().any(|finding| finding.health == Health::Broken);
        Ok(if is_broken { Exit::Failed } else { Exit::Done })
    }
}

fn lines(finding: &Finding) -> Vec<String> {
    let (mark, style) = match finding.health {
        Health::Sound => ("✓", GREEN),
        Health::Limited => ("!", YELLOW),
        Health::Broken => ("✗", RED),
    };
    let lead = format!("{style}{mark}{style:#} {BOLD}{:<11}{BOLD:#}", finding.part);
    wrapped(&finding.message, &lead, Style::new())
}
