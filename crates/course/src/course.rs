//! Finding a course and the exercises in it.

use crate::{Assignment, Exercise, Problems, Settings, Source};
use std::path::{Path, PathBuf};

/// The folder that makes its parent a course.
pub const CONFIG: &str = "grader-config";
const SETTINGS: &str = "grader-config/course.toml";

/// A folder that holds `grader-config/course.toml`.
#[derive(Clone, Debug)]
pub struct Course {
    /// The folder, as an absolute path.
    pub root: PathBuf,
    /// Its `course.toml`.
    pub settings: Settings,
    ids: Vec<String>,
}

impl Course {
    /// The nearest folder at or above `start` that is a course.
    pub fn root_above(start: &Path) -> Option<&Path> {
        start.ancestors().find(|folder| folder.join(SETTINGS).is_file())
    }

    /// Opens the course in `root`. Specs are read only when they are selected.
    pub fn open(root: &Path) -> Result<Self, Problems> {
        let not_a_course = || Problems::one(format!("{} is not a course: it has no {SETTINGS}", root.display()));
        let source = Source::find(root, SETTINGS)?.ok_or_else(not_a_course)?;
        let settings: Settings = source.parse()?;
        source.require_version(settings.version.into())?;
        let mut ids = stems(&root.join(CONFIG), "toml")?;
        ids.retain(|id| id != "course");
        ids.sort_by_cached_key(|id| natural_order(id));
        let root = root.canonicalize().map_err(|_| not_a_course())?;
        Ok(Self { root, settings, ids })
    }

    /// The exercises' ids, in order.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// Refuses a handout, for the commands that need the instructor's course.
    pub fn require_solutions(&self) -> Result<(), Problems> {
        if self.settings.handout { Err(is_a_handout(&self.root)) } else { Ok(()) }
    }

    /// What is wrong with its assignments.
    pub fn assignment_problems(&self) -> Problems {
        let mut problems = Problems::default();
        for (name, assignment) in &self.settings.assignments {
            for problem in assignment.problems(&self.ids) {
                problems.add(Problems::one(format!("{SETTINGS}: assignment `{name}`: {problem}")));
            }
        }
        problems
    }

    /// The assignment of this name.
    pub fn assignment(&self, name: &str) -> Result<&Assignment, Problems> {
        self.assignment_problems().or(())?;
        self.settings.assignments.get(name).ok_or_else(|| {
            let names = Vec::from_iter(self.settings.assignments.keys().map(String::as_str)).join(", ");
            let known = if names.is_empty() { "none" } else { &names };
            Problems::one(format!("there is no assignment `{name}` in {SETTINGS}, which has: {known}"))
        })
    }

    /// The id of the exercise that has this id or name.
    pub fn id_of(&self, id: &str) -> Result<String, Problems> {
        if self.ids.iter().any(|known| known == id) {
            return Ok(id.into());
        }
        let all: Vec<Exercise> = self.ids.iter().filter_map(|id| Exercise::load(self, id).ok()).collect();
        let title = |id: &String| all.iter().find(|exercise| exercise.id == *id).map_or("", |exercise| &exercise.title);
        let list: String = self.ids.iter().map(|id| format!("\n  {id}  {}", title(id))).collect();
        let named = all.into_iter().find(|exercise| exercise.name == id).map(|exercise| exercise.id);
        named.ok_or_else(|| Problems::one(format!("there is no exercise `{id}`. This course has:{list}")))
    }

    /// Loads an exercise by its id or its name.
    pub fn exercise(&self, id: &str) -> Result<Exercise, Problems> {
        Exercise::load(self, &self.id_of(id)?)
    }

    /// These ids, or all of the course's if there are none. Never empty.
    pub fn these_or_all<'a>(&'a self, ids: &'a [String]) -> Result<&'a [String], Problems> {
        let ids = [ids, &self.ids].into_iter().find(|ids| !ids.is_empty());
        ids.ok_or_else(|| Problems::one("this course has no exercises yet; add one by `grader new ID NAME`"))
    }

    /// Loads these exercises, each once, or all of them if none is named.
    pub fn select(&self, ids: &[String]) -> Result<Vec<Exercise>, Problems> {
        let mut problems = Problems::default();
        let mut exercises: Vec<Exercise> = Vec::new();
        for id in self.these_or_all(ids)? {
            let exercise = problems.note(self.exercise(id));
            exercises.extend(exercise.filter(|new| exercises.iter().all(|old| old.id != new.id)));
        }
        problems.or(exercises)
    }
}

pub(crate) fn is_a_handout(root: &Path) -> Problems {
    let root = root.display();
    Problems::one(format!("{root} is a handout, which has no solutions or hidden checks; use the instructor's course"))
}

/// The sorted names, without the extension, of such files in a folder that may not exist.
pub(crate) fn stems(folder: &Path, extension: &str) -> Result<Vec<String>, Problems> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let unreadable = |error| Problems::one(format!("cannot read {}: {error}", folder.display()));
    let suffix = format!(".{extension}");
    let mut stems = Vec::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        let name = entry.map_err(unreadable)?.file_name();
        let stem = name.to_str().and_then(|name| name.strip_suffix(&suffix));
        stems.extend(stem.filter(|stem| !stem.starts_with('.')).map(String::from));
    }
    stems.sort();
    Ok(stems)
}

/// Puts 3.9 before 3.10.
fn natural_order(id: &str) -> Vec<(u64, String)> {
    id.split(['.', '-', '_']).map(|part| (part.parse().unwrap_or(u64::MAX), part.into())).collect()
}
