//! `grader grade`: its options, and the four ways to run it.

use super::publish::publish;
use super::run::Run;
use super::selection::Selection;
use super::shard::{self, Shard};
use super::slurm;
use crate::terminal::{self, count};
use crate::{Context, Exit};
use std::num::NonZeroUsize;

const EXAMPLES: &str = "\
Examples:
  grader grade class --out hw3                           a folder or zip per student
  grader grade submissions.zip --out hw3 \\
      --assignment hw3 --roster gradebook.csv            from Canvas or Moodle, and back
  grader grade class --out hw3 --slurm --partition cpu   on a cluster

Run the same command again after marking, after a change to the course, or after an interruption.
It redoes only what has changed.";

/// Grade a class, with visible and hidden checks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// How many students to grade at once [default: a few more than the cores; with --slurm, 1 per task]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Put totals in the LMS's file even while marks are missing
    #[arg(long)]
    export_incomplete: bool,
    /// Grade only the Ith of N parts of the class, from 1, and leave the rest to --merge
    #[arg(long, value_name = "I/N", help_heading = "On a cluster", conflicts_with_all = ["merge", "slurm"])]
    shard: Option<Shard>,
    /// Grade nothing, but write the grades and pages from what the shards left
    #[arg(long, help_heading = "On a cluster", conflicts_with = "slurm")]
    merge: bool,
    #[command(flatten, next_help_heading = "On a cluster")]
    slurm: slurm::Options,
}

pub fn run(arguments: &Args, context: &Context) -> anyhow::Result<Exit> {
    // A job spends about a tenth of its time between processes, and a spare one fills those gaps.
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = arguments.jobs.map_or(cores + cores.div_ceil(8), NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let selection = arguments.selection.clone().completed()?;
    let run = Run::open(&selection, context)?;
    if let Some(shard) = arguments.shard {
        context.require_isolation(&run.runner)?;
        let graded = shard.grade(&run)?;
        terminal::print(&format!("Shard {shard} is done: {} graded now.\n", count(graded, "student")))?;
        return Ok(Exit::Done);
    }
    let _run_lock = run.folder.lock_run()?;
    selection.remember(&run.folder)?;
    let mut graded = 0;
    if arguments.slurm.slurm {
        graded = slurm::grade(&run, context, &arguments.slurm, arguments.jobs)?;
    }
    let _records_lock = run.folder.lock_records()?;
    let choices = run.choices()?;
    if arguments.merge || arguments.slurm.slurm {
        shard::require_all(&run, &choices)?;
    } else {
        context.require_isolation(&run.runner)?;
        graded = run.grade(&choices, &run.backlog(&choices, |_| true)?)?;
    }
    publish(&run, &choices, graded, arguments.export_incomplete)
}
