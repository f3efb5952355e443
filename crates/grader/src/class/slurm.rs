//! Runs the shards as a Slurm job array, through `sbatch` and `squeue`.
//!
//! Slurm is only asked whether tasks are still queued. What they achieved is read from the records,
//! so a task that was cancelled, timed out or lost its node needs no case of its own.

use super::run::{Pending, Run};
use super::shard::{self, Shard};
use crate::Context;
use crate::exit::Fault;
use crate::terminal::{self, count, plain};
use anyhow::Context as _;
use grader_class::Results;
use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const LOGS: &str = "state/slurm";
const STUDENTS_PER_TASK: usize = 25;
/// By default. Sites limit the size of an array, often to 1,000.
const MOST_TASKS: usize = 100;
/// Arrays in a row that may grade nobody, before the cause is taken to be lasting.
const FRUITLESS_ARRAYS: usize = 3;
/// The wait between two questions to Slurm grows to this, since its controller serves the whole site.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// Questions in a row that Slurm may leave unanswered, as while its controller restarts.
const MISSED_ANSWERS: usize = 8;
const LOG_LINES: usize = 10;

#[derive(clap::Args)]
#[group(id = "slurm-options")]
pub struct Options {
    /// Grade in a Slurm job array, wait for it, and merge
    #[arg(long)]
    pub slurm: bool,
    /// The array's size [default: a task per 25 students, and at most 100]
    #[arg(long, value_name = "N", requires = "slurm")]
    tasks: Option<NonZeroUsize>,
    /// Passed to sbatch
    #[arg(long, value_name = "NAME", requires = "slurm")]
    partition: Option<String>,
    /// Passed to sbatch
    #[arg(long, value_name = "NAME", requires = "slurm")]
    account: Option<String>,
    /// Passed to sbatch, as the limit for each task
    #[arg(long, value_name = "LIMIT", requires = "slurm")]
    time: Option<String>,
    /// Any other option of sbatch, as in --sbatch=--mem=2G; may be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

/// The arrays of one output folder.
struct Arrays<'a> {
    run: &'a Run<'a>,
    /// The same for every run on the folder, so that a later run finds the tasks of an earlier one.
    name: String,
    logs: PathBuf,
}

/// Has the cluster grade whoever needs it, and says how many did.
pub fn grade(run: &Run, context: &Context, options: &Options, jobs: Option<NonZeroUsize>) -> anyhow::Result<usize> {
    let logs = run.folder.path("").canonicalize()?.join(LOGS);
    let name = format!("grader-{}", &grader_class::digest(logs.as_os_str().as_bytes())[..10]);
    let arrays = Arrays { run, name, logs };
    let choices = run.choices()?;
    let mut backlog = run.backlog(&choices, |_| true)?;
    let students = backlog.len();
    if arrays.queued()? > 0 {
        anstream::eprintln!("Waiting for the tasks that an earlier run submitted.");
        arrays.wait(&backlog)?;
        backlog = shard::outstanding(run, &choices)?;
    }
    // A fault in the course shows here and not in every task, and the tasks find the kit and the cases cached.
    run.judges(&backlog)?;

    let cpus = jobs.map_or(1, NonZeroUsize::get);
    let parts = options.tasks.map_or(students.div_ceil(STUDENTS_PER_TASK).min(MOST_TASKS), NonZeroUsize::get);
    let mut fruitless = 0;
    while !backlog.is_empty() {
        let shards = Vec::from_iter(Shard::holding(&backlog, parts).iter().map(|shard| shard.number));
        let job = arrays.submit(&script(run, context, parts, cpus)?, &shards, cpus, options)?;
        anstream::eprintln!(
            "Submitted job {job}: {} for {}. It goes on if you leave; this command then picks it up again.",
            count(shards.len(), "task"),
            count(backlog.len(), "student")
        );
        arrays.wait(&backlog)?;
        let left = shard::outstanding(run, &choices)?;
        fruitless = if left.len() < backlog.len() { 0 } else { fruitless + 1 };
        if fruitless == FRUITLESS_ARRAYS {
            let why = format!("{fruitless} job arrays in a row graded nobody. Left:{}", shard::listing(run, &left));
            return Err(anyhow::anyhow!("{why}\n{}", arrays.end_of_log(&job, shards[0])).context(Fault));
        }
        if !left.is_empty() {
            anstream::eprintln!("Job {job} ended with {} left. Its logs are in {LOGS}.", count(left.len(), "student"));
        }
        backlog = left;
    }
    Ok(students)
}

impl Arrays<'_> {
    /// Gives the job's id.
    fn submit(&self, script: &[u8], shards: &[usize], cpus: usize, options: &Options) -> anyhow::Result<String> {
        self.run.folder.write(&format!("{LOGS}/task.sh"), script)?;
        let site = [("partition", &options.partition), ("account", &options.account), ("time", &options.time)];
        let mut sbatch = Command::new("sbatch");
        sbatch.args(site.iter().filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?))));
        sbatch.args([format!("--cpus-per-task={cpus}"), "--ntasks=1".into()]).args(&options.sbatch);
        // These come last, and so hold whatever the site's options say.
        sbatch.args(["--parsable".into(), format!("--job-name={}", self.name)]);
        sbatch.arg(format!("--array={}", Vec::from_iter(shards.iter().map(usize::to_string)).join(",")));
        sbatch.arg(format!("--output={}/%A_%a.log", self.logs.to_string_lossy().replace('%', "%%")));
        let answer = ask(sbatch.arg(self.logs.join("task.sh")))?;
        // A site's wrapper may print lines of its own first, and a cluster's name may follow the id.
        Ok(plain(answer.lines().last().unwrap_or_default().split(';').next().unwrap_or_default()))
    }

    /// How many of this folder's tasks are waiting or running.
    fn queued(&self) -> anyhow::Result<usize> {
        let mut squeue = Command::new("squeue");
        squeue.args(["--noheader", "--all", "--array", "--format=%i", "--name", &self.name]);
        // A user's own defaults could hide tasks.
        for (variable, _) in std::env::vars_os().filter(|(variable, _)| variable.as_bytes().starts_with(b"SQUEUE_")) {
            squeue.env_remove(variable);
        }
        Ok(ask(&mut squeue)?.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count())
    }

    /// Shows the students' progress until no task is left.
    fn wait(&self, backlog: &[Pending]) -> anyhow::Result<()> {
        let Run { folder, class, .. } = self.run;
        let written = |pending: &Pending| Results::written(folder, &class.students[pending.position].id);
        let mut waiting: Vec<_> = backlog.iter().map(|pending| (pending, written(pending))).collect();
        let bar = terminal::bar("Grading", backlog.len() as u64);
        let (mut pause, mut missed) = (Duration::from_millis(250), 0);
        let outcome = loop {
            match self.queued() {
                Ok(0) => break Ok(()),
                Ok(tasks) => {
                    bar.set_message(format!("Grading, {} left", count(tasks, "task")));
                    missed = 0;
                }
                Err(error) if missed == MISSED_ANSWERS => break Err(error.context(Fault)),
                Err(_) => missed += 1,
            }
            waiting.retain(|(pending, before)| written(pending) == *before);
            bar.set_position((backlog.len() - waiting.len()) as u64);
            std::thread::sleep(pause);
            pause = pause.mul_f64(1.2).min(LONGEST_PAUSE);
        };
        bar.finish_and_clear();
        outcome
    }

    fn end_of_log(&self, job: &str, task: usize) -> String {
        let path = self.logs.join(format!("{job}_{task}.log"));
        match std::fs::read(&path) {
            Ok(bytes) => {
                let text = String::from_utf8_lossy(&bytes);
                let last = text.lines().skip(text.lines().count().saturating_sub(LOG_LINES));
                format!("{} ends:{}", path.display(), String::from_iter(last.map(|line| format!("\n  {line}"))))
            }
            Err(_) => {
                format!("There is no {}: was the task cancelled, or do the nodes lack this folder?", path.display())
            }
        }
    }
}

/// What each task runs: this command again, on its own shard.
fn script(run: &Run, context: &Context, parts: usize, cpus: usize) -> anyhow::Result<Vec<u8>> {
    let mut command: Vec<OsString> = vec![std::env::current_exe()?.into(), "grade".into(), "--course".into()];
    command.extend([run.course.root.clone().into(), format!("--jobs={cpus}").into()]);
    command.extend(context.allow_unisolated.then(|| "--allow-unisolated".into()));
    let words = |words: &[OsString]| Vec::from_iter(words.iter().map(|word| quoted(word))).join(&b' ');
    let shard = format!(" --shard \"$SLURM_ARRAY_TASK_ID/{parts}\" ");
    let here = quoted(std::env::current_dir()?.as_os_str());
    let (command, selection) = (words(&command), words(&run.selection.arguments()));
    Ok([b"#!/bin/sh\ncd ", &here[..], b" || exit\nexec ", &command, shard.as_bytes(), &selection, b"\n"].concat())
}

/// One word for the shell, whatever it holds.
fn quoted(word: &OsStr) -> Vec<u8> {
    let parts = Vec::from_iter(word.as_bytes().split(|&byte| byte == b'\''));
    [b"'", &parts.join(&br"'\''"[..])[..], b"'"].concat()
}

/// What one of Slurm's commands prints.
fn ask(command: &mut Command) -> anyhow::Result<String> {
    let program = Path::new(command.get_program()).display().to_string();
    let absent = || format!("cannot run {program}; use --slurm on a login node of a Slurm cluster");
    let output = command.output().with_context(absent)?;
    anyhow::ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
