//! One run over a class: what it reads, who is still to be graded, and grading them.

use super::note;
use super::selection::Selection;
use crate::Context;
use crate::terminal::{self, count};
use anyhow::Context as _;
use grader_class::{Choices, Class, Folder, Job, Student, Syllabus};
use grader_course::{Course, Exercise};
use grader_judge::{Checks, Judge};
use grader_runner::Runner;
use rayon::prelude::*;

/// All that a run has read.
pub struct Run<'a> {
    pub selection: &'a Selection,
    pub course: Course,
    /// In the order of the syllabus.
    pub exercises: Vec<Exercise>,
    pub syllabus: Syllabus,
    pub class: Class,
    pub folder: Folder,
    pub runner: Runner,
    secret_seed: u64,
}

/// A student whose record is not up to date.
pub struct Pending {
    /// The student's place in the class.
    pub position: usize,
    /// Why the record cannot be used; `None` if it only has a fault to try again.
    pub staleness: Option<String>,
    /// The places in the syllabus of the exercises to judge.
    tasks: Vec<usize>,
}

impl<'a> Run<'a> {
    /// Checks the input before anything is written.
    pub fn open(selection: &'a Selection, context: &Context) -> anyhow::Result<Self> {
        let course = context.course()?;
        course.require_solutions()?;
        let assignment = selection.assignment_in(&course)?;
        let exercises =
            course.select(assignment.map_or(&selection.lasting.exercises, |assignment| &assignment.exercises))?;
        let class = selection.class(&course)?;
        let runner = context.runner()?;
        let rust = runner.rust_release();
        course.settings.version_notes(env!("CARGO_PKG_VERSION"), rust).iter().for_each(|text| note(text));

        let folder = selection.folder()?;
        let secret_seed = folder.seed()?;
        let syllabus = Syllabus::new(&course, &exercises, assignment, secret_seed, &this_grader()?, runner.toolchain());
        Ok(Self { selection, course, exercises, syllabus, class, folder, runner, secret_seed })
    }

    pub fn choices(&self) -> anyhow::Result<Choices> {
        Ok(Choices::read(&self.folder, &self.class, &self.syllabus)?)
    }

    /// Who needs work, of the students at the positions that `is_wanted` accepts.
    pub fn backlog(&self, choices: &Choices, is_wanted: impl Fn(usize) -> bool + Sync) -> anyhow::Result<Vec<Pending>> {
        let pending = |(position, student)| {
            let job = self.job(choices, student)?.filter(|job| !job.is_done());
            Ok(job.map(|job| Pending { position, staleness: job.staleness(), tasks: job.tasks().collect() }))
        };
        let students = self.class.students.par_iter().enumerate().filter(|(position, _)| is_wanted(*position));
        students.map(pending).filter_map(Result::transpose).collect()
    }

    /// A judge for each exercise that the backlog needs, with its cases recorded.
    pub fn judges(&self, backlog: &[Pending]) -> anyhow::Result<Vec<Option<Judge<'_>>>> {
        let checks = Checks::All { secret_seed: self.secret_seed };
        let judge = |(task, exercise)| {
            let is_needed = backlog.iter().any(|pending| pending.tasks.contains(&task));
            is_needed.then(|| Judge::new(&self.runner, exercise, checks)).transpose()
        };
        Ok(self.exercises.par_iter().enumerate().map(judge).collect::<Result<_, _>>()?)
    }

    /// Brings these students' records up to date, and says how many there were.
    pub fn grade(&self, choices: &Choices, backlog: &[Pending]) -> anyhow::Result<usize> {
        if backlog.is_empty() {
            return Ok(0);
        }
        anstream::eprintln!("Preparing the checks for {}.", count(backlog.len(), "student"));
        let judges = self.judges(backlog)?;
        let bar = terminal::bar("Grading", backlog.len() as u64);
        // One student at a time from a shared queue, because a few take far longer than the rest.
        let outcome = backlog.iter().par_bridge().try_for_each(|pending| {
            let student = &self.class.students[pending.position];
            let Some(job) = self.job(choices, student)? else { return Ok(()) };
            let changed = || format!("the files of {} changed during the run; run the command again", student.id);
            anyhow::ensure!(job.tasks().all(|task| judges[task].is_some()), changed());
            job.finish(|task, work| judges[task].as_ref().expect("checked above").judge(work))?;
            bar.inc(1);
            Ok(())
        });
        bar.finish_and_clear();
        outcome.map(|()| backlog.len())
    }

    fn job<'j>(&'j self, choices: &Choices, student: &'j Student) -> anyhow::Result<Option<Job<'j>>> {
        let survey = |hand_in| Job::survey(&self.folder, &self.syllabus, choices, &student.id, hand_in);
        Ok(student.hand_in.as_deref().map(survey).transpose()?)
    }
}

/// The version, and a hash of the program, because two builds may share a version and differ in their verdicts.
fn this_grader() -> anyhow::Result<String> {
    let mut hasher = blake3::Hasher::new();
    let hashed = std::env::current_exe().and_then(std::fs::File::open).and_then(|file| hasher.update_reader(file));
    let hash = hashed.context("cannot read the grader's own program")?.finalize();
    Ok(format!("{} ({})", env!("CARGO_PKG_VERSION"), &hash.to_hex()[..12]))
}
