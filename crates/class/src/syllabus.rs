//! What a class is graded on, and by what.

use grader_course::{Assignment, Course, Exercise, LatePolicy};

/// One exercise of a run.
#[derive(Clone, Debug)]
pub struct Assigned {
    /// Such as `3.3`.
    pub id: String,
    /// The stem of its files.
    pub name: String,
    /// What its points are multiplied by.
    pub weight: f64,
    pub(crate) spec: String,
}

/// The exercises and rules of a run.
#[derive(Debug)]
pub struct Syllabus {
    /// In the order of the columns.
    pub tasks: Vec<Assigned>,
    pub(crate) late: Option<LatePolicy>,
    pub(crate) seed: String,
    pub(crate) grader: String,
    pub(crate) toolchain: String,
    course: Course,
}

impl Syllabus {
    /// `grader` and `toolchain` name the programs in use: a result from others is stale.
    pub fn new(
        course: &Course,
        exercises: &[Exercise],
        assignment: Option<&Assignment>,
        seed: u64,
        grader: &str,
        toolchain: &str,
    ) -> Self {
        let task = |exercise: &Exercise| Assigned {
            id: exercise.id.clone(),
            name: exercise.name.clone(),
            weight: assignment.map_or(1.0, |assignment| assignment.weight(&exercise.id)),
            spec: crate::digest(exercise.fingerprint().as_bytes()),
        };
        Self {
            tasks: exercises.iter().map(task).collect(),
            late: assignment.and_then(|assignment| assignment.late.clone()),
            seed: crate::digest(&seed.to_le_bytes()),
            grader: grader.into(),
            toolchain: toolchain.into(),
            course: course.clone(),
        }
    }

    /// The exercise that a cell names by id or name; `None` if this run leaves it out.
    pub(crate) fn named_by(&self, cell: &str) -> Result<Option<&Assigned>, String> {
        let id = cell.trim_start_matches('\'').replace(',', ".");
        let is_shortened = |known: &String| id.contains('.') && *known != id && known.trim_end_matches('0') == id;
        if let Some(longer) = self.course.ids().iter().find(|known| is_shortened(known)) {
            return Err(format!("a spreadsheet writes {longer} as {cell} too; write the exercise's name"));
        }
        match self.tasks.iter().find(|task| task.id == id || task.name.eq_ignore_ascii_case(&id)) {
            None if self.course.id_of(&id).is_err() => {
                let names: Vec<&str> = self.tasks.iter().map(|task| &*task.name).collect();
                Err(format!(
                    "there is no exercise {cell:?}. A spreadsheet may turn an id into a date, so write the name: {}",
                    names.join(", ")
                ))
            }
            task => Ok(task),
        }
    }
}
