//! The options that say whose work is graded, on what, and where the results go.

use super::note;
use grader_class::{Class, Download, Folder, Roster};
use grader_course::{Assignment, Course};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

const REMEMBERED: &str = "state/options.json";

#[derive(Clone, clap::Args)]
pub struct Selection {
    /// A folder or zip with a folder or zip per student, or a Canvas or Moodle download
    submissions: PathBuf,
    /// The folder for grades, pages and marks. Keep it: a regrade needs its secret seed
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub lasting: Lasting,
    /// Drop the exercises, assignment, roster, column, groups and pattern that DIR remembers
    #[arg(long)]
    forget: bool,
}

// The output folder remembers these, since a run that left one out by mistake would change grades.
#[derive(Clone, Default, Serialize, Deserialize, clap::Args)]
pub struct Lasting {
    /// Grade this exercise; may be repeated [default: all]
    #[arg(long = "exercise", value_name = "ID", conflicts_with = "assignment")]
    pub exercises: Vec<String>,
    /// Grade this assignment of course.toml, with its weights and late policy
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<String>,
    /// The class list, as CSV. A Canvas gradebook or Moodle worksheet is also filled in
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    roster: Option<String>,
    /// The roster's column that takes the grades, if it is not clear
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// A CSV file of students and their groups, where one member hands in for all
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    groups: Option<String>,
    /// Where the id is in the name of a hand-in, as in 'hw3_{id}' or '{name}_{id}_*'
    #[arg(long)]
    pattern: Option<String>,
}

/// A later run may start in another folder.
fn absolute(path: &str) -> std::io::Result<String> {
    Ok(std::path::absolute(path)?.to_string_lossy().into_owned())
}

impl Lasting {
    fn by_name(&mut self) -> [(&'static str, &mut Option<String>); 5] {
        let Self { assignment, roster, column, groups, pattern, .. } = self;
        [("assignment", assignment), ("roster", roster), ("column", column), ("groups", groups), ("pattern", pattern)]
    }
}

impl Selection {
    /// With the last run's options in place of those that are not given.
    pub fn completed(mut self) -> anyhow::Result<Self> {
        let folder = Folder::open(&self.out).ok().filter(|_| !self.forget);
        let earlier = folder.map(|folder| folder.load::<Lasting>(REMEMBERED)).transpose()?;
        let mut earlier = earlier.flatten().unwrap_or_default();
        if let Some(name) = earlier.assignment.as_ref().filter(|_| !self.lasting.exercises.is_empty()) {
            let out = self.out.display();
            anyhow::bail!("{out} holds the assignment `{name}`. Leave out --exercise, or add --forget to replace it");
        }
        let mut reused = String::new();
        if self.lasting.exercises.is_empty() && self.lasting.assignment.is_none() {
            self.lasting.exercises = std::mem::take(&mut earlier.exercises);
            reused.extend(self.lasting.exercises.iter().map(|id| format!(" --exercise {id}")));
        }
        for ((name, given), (_, earlier)) in self.lasting.by_name().into_iter().zip(earlier.by_name()) {
            if let (None, Some(value)) = (&given, earlier.take()) {
                reused += &format!(" --{name} {value}");
                *given = Some(value);
            }
        }
        if !reused.is_empty() {
            note(&format!("As in the last run:{reused} (--forget drops these)"));
        }
        Ok(self)
    }

    pub fn remember(&self, folder: &Folder) -> anyhow::Result<()> {
        Ok(folder.store(REMEMBERED, &self.lasting)?)
    }

    /// The arguments that select the same again.
    pub fn arguments(&self) -> Vec<OsString> {
        let option = |name: &str, value: &OsStr| OsString::from_iter([format!("--{name}=").as_ref(), value]);
        let mut arguments = vec![option("out", self.out.as_ref()), "--forget".into()];
        for (name, value) in self.lasting.clone().by_name() {
            arguments.extend(value.as_ref().map(|value| option(name, value.as_ref())));
        }
        arguments.extend(self.lasting.exercises.iter().map(|id| option("exercise", id.as_ref())));
        arguments.extend(["--".into(), self.submissions.clone().into()]);
        arguments
    }

    pub fn assignment_in<'c>(&self, course: &'c Course) -> anyhow::Result<Option<&'c Assignment>> {
        let name = self.lasting.assignment.as_ref();
        let names = Vec::from_iter(course.settings.assignments.keys().map(String::as_str)).join(", ");
        if name.is_none() && !names.is_empty() {
            note(&format!("No weights or late policy apply without --assignment. This course has: {names}."));
        }
        Ok(name.map(|name| course.assignment(name)).transpose()?)
    }

    pub fn class(&self, course: &Course) -> anyhow::Result<Class> {
        let Lasting { assignment, roster, column, groups, pattern, .. } = &self.lasting;
        anyhow::ensure!(
            roster.is_some() || column.is_none() && groups.is_none(),
            "--column and --groups need --roster"
        );
        let download = Download::open(&self.submissions, pattern.as_deref(), course.ids())?;
        let read = |path: &String| Roster::read(path.as_ref(), column.as_deref(), assignment.as_deref());
        let mut roster = roster.as_ref().map(read).transpose()?;
        if let Some((roster, groups)) = roster.as_mut().zip(groups.as_ref()) {
            roster.read_groups(groups.as_ref())?;
        }
        Ok(Class::new(download, roster))
    }

    /// Opens or makes the output folder, unless a run would write over its own input there.
    pub fn folder(&self) -> anyhow::Result<Folder> {
        let folder = Folder::create(&self.out, &self.submissions)?;
        if let Some(roster) = self.lasting.roster.as_ref().filter(|roster| folder.would_replace(Path::new(roster))) {
            anyhow::bail!("{roster}: this run would write over it; give a copy from elsewhere");
        }
        Ok(folder)
    }
}
