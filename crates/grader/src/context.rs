//! The options that every command shares, and the course and runner that they lead to.

use crate::terminal;
use anyhow::Context as _;
use grader_course::Course;
use grader_runner::{Isolation, Options, Runner, default_cache};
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

impl Context {
    /// The course named by `--course`, or the one that the working directory is in.
    pub fn course(&self) -> anyhow::Result<Course> {
        let root = self.course_root()?.context(
            "this folder is not in a course. Go into one, name one by --course DIR, or start the built-in one by `grader init DIR`",
        )?;
        Ok(Course::open(&root)?)
    }

    /// Where the course should be, if there is any sign of one.
    pub fn course_root(&self) -> anyhow::Result<Option<PathBuf>> {
        if self.course.is_some() {
            return Ok(self.course.clone());
        }
        let here = std::env::current_dir().context("cannot find the working directory")?;
        Ok(Course::root_above(&here).map(PathBuf::from))
    }

    /// A runner that shows its progress if it has to build the kit.
    pub fn runner(&self) -> anyhow::Result<Runner> {
        let on_progress = Box::new(terminal::kit_progress());
        Ok(Runner::open(Options { cache: default_cache(), on_progress })?)
    }

    /// Refuses to run other people's code without isolation, unless the user has opted out.
    pub fn require_isolation(&self, runner: &Runner) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.allow_unisolated || !matches!(runner.isolation(), Isolation::None),
            "other people's code cannot be isolated on this machine, so it could read and change your files. \
             `grader doctor` says what to do; --allow-unisolated runs it anyway"
        );
        Ok(())
    }
}
