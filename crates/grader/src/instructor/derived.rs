//! The files that follow from an instructor's, and how those on disk differ from them.

use grader_course::{CONFIG, Course, Exercise, Problems, Source, snapshot};
use grader_runner::Runner;
use std::collections::BTreeMap;

/// A derived file that is not as it should be.
pub struct Change {
    /// From the course's root.
    pub path: String,
    pub old: Option<String>,
    /// `None` if nothing needs the file any more.
    pub new: Option<String>,
}

impl Change {
    /// What `verify` says of it.
    pub fn problem(&self) -> Problems {
        let state = match (&self.old, &self.new) {
            (None, _) => "is missing",
            (_, None) => "belongs to no check",
            _ => "is out of date",
        };
        let option = if self.old.is_some() && self.path.ends_with(".snap") { " --accept" } else { "" };
        Problems::one(format!("the derived file {} {state}; run `grader derive{option}`", self.path))
    }
}

fn changes(course: &Course, files: impl IntoIterator<Item = (String, String)>) -> Result<Vec<Change>, Problems> {
    let mut changes = Vec::new();
    for (path, new) in files {
        let old = Source::find(&course.root, &path)?.map(|file| file.text);
        changes.extend((old.as_ref() != Some(&new)).then_some(Change { path, old, new: Some(new) }));
    }
    Ok(changes)
}

/// The starter and the blank worksheet, by path.
pub fn student_files(exercise: &Exercise) -> Result<Vec<(String, String)>, Problems> {
    Ok(exercise.student_files()?.into_iter().map(|(path, text)| (format!("exercises/{path}"), text)).collect())
}

pub fn starters(course: &Course, exercise: &Exercise) -> Result<Vec<Change>, Problems> {
    changes(course, student_files(exercise)?)
}

pub fn snapshots(course: &Course, runner: &Runner, exercise: &Exercise) -> Result<Vec<Change>, grader_judge::Error> {
    let files = grader_judge::snapshots(runner, exercise)?;
    let orphans = snapshot::existing(exercise).filter(|file| files.iter().all(|(path, _)| *path != file.path));
    let mut all: Vec<Change> =
        orphans.map(|file| Change { path: file.path.clone(), old: Some(file.text.clone()), new: None }).collect();
    all.extend(changes(course, files)?);
    Ok(all)
}

/// What editors read: the students' Cargo manifest, and the schema of specs.
pub fn editor_files(course: &Course) -> Result<Vec<Change>, Problems> {
    let exercises: Vec<Exercise> = course.ids().iter().filter_map(|id| course.exercise(id).ok()).collect();
    let manifest = ("exercises/Cargo.toml".to_owned(), grader_course::manifest(&exercises));
    let schema = (format!("{CONFIG}/spec.schema.json"), grader_course::schema());
    // A file that cannot be read has an error of its own, and must not take its exercise out of the manifest.
    let is_whole = exercises.len() == course.ids().len() && exercises.iter().all(|one| one.starter().is_ok());
    changes(course, is_whole.then_some(manifest).into_iter().chain([schema]))
}

/// The hash of each file in `exercises/` as it was derived, which tells an outdated starter from somebody's work.
pub struct Stamps(BTreeMap<String, String>);

impl Stamps {
    pub const PATH: &str = "grader-config/starters.lock";

    pub fn read(course: &Course) -> Result<Self, Problems> {
        let text = Source::find(&course.root, Self::PATH)?.map(|file| file.text).unwrap_or_default();
        let stamps = text.lines().filter_map(|line| line.split_once("  "));
        Ok(Self(stamps.map(|(hash, path)| (path.into(), hash.into())).collect()))
    }

    pub fn stamp(&mut self, path: &str, text: &str) {
        self.0.insert(path.into(), blake3::hash(text.as_bytes()).to_string());
    }

    pub fn holds_work(&self, change: &Change) -> bool {
        change
            .old
            .as_ref()
            .is_some_and(|old| self.0.get(&change.path) != Some(&blake3::hash(old.as_bytes()).to_string()))
    }

    pub fn to_text(&self) -> String {
        self.0.iter().map(|(path, hash)| format!("{hash}  {path}\n")).collect()
    }
}
