//! `overrides.csv`: a TA's score for a check, an exercise or the whole assignment.

use crate::error::Result;
use crate::sheet::{self, Form};
use crate::{Class, Folder, Mark, Results, Syllabus};
use grader_report::{CheckResult, ExerciseResult, Points};
use std::collections::HashMap;

/// Without `exercise` and `check`, as after a slip in the header, every row would set a total.
const FORM: Form<5> =
    Form { name: "overrides.csv", columns: ["student", "points", "exercise", "check", "comment"], required: 4 };

/// What an override is for. An exercise goes by its id, and a check by its place in it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Total,
    Exercise(String),
    Check(String, usize),
}

pub(crate) struct Overrides(HashMap<(String, Target), Mark>);

impl Overrides {
    /// `sample` is any student's record, since all have the same checks. `max_score` is the assignment's.
    pub fn read(
        folder: &Folder,
        class: &Class,
        syllabus: &Syllabus,
        sample: &Results,
        max_score: Points,
    ) -> Result<Self> {
        let form = FORM.read(folder)?;
        let mut overrides = HashMap::new();
        for row in &form.table.rows {
            let refuse = |why: String| form.error(row, why);
            let [student, _, exercise, check, comment] = form.cells(row);
            let student = &class.students[class.ids.named_by(student).map_err(refuse)?];
            let (target, most) = if exercise.is_empty() && check.is_empty() {
                (Target::Total, max_score)
            } else {
                let Some(task) = syllabus.named_by(exercise).map_err(refuse)? else { continue };
                let judged = sample.exercises.get(&task.id).filter(|_| student.hand_in.is_some());
                let result = &judged
                    .ok_or_else(|| {
                        refuse("this student handed in nothing; leave the exercise out, and give a total".into())
                    })?
                    .result;
                if check.is_empty() {
                    (Target::Exercise(task.id.clone()), result.max_score)
                } else {
                    let position = find_check(result, check).map_err(refuse)?;
                    (Target::Check(task.id.clone(), position), result.checks[position].max_score)
                }
            };
            let points = sheet::points(&form.table, row, form.columns[1].expect("it is required"), most)?;
            let points = points.ok_or_else(|| refuse("there are no points; fill them in, or delete the row".into()))?;
            let earlier = overrides.insert((student.id.clone(), target), Mark { points, comment: comment.into() });
            if earlier.is_some_and(|earlier| earlier.points != points) {
                return Err(refuse("an earlier row gives other points for the same thing; keep one".into()));
            }
        }
        Ok(Self(overrides))
    }

    pub fn get(&self, student: &str, target: Target) -> Option<&Mark> {
        self.0.get(&(student.into(), target))
    }
}

/// By its name, or by its subject if it is the only check of that.
fn find_check(result: &ExerciseResult, cell: &str) -> std::result::Result<usize, String> {
    let only = |label: fn(&CheckResult) -> &str| {
        let mut fitting =
            (0..result.checks.len()).filter(|&index| label(&result.checks[index]).eq_ignore_ascii_case(cell));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    only(|check| &check.name)
        .or_else(|| only(|check| &check.subject))
        .ok_or_else(|| format!("{cell:?} does not name one check of {}; copy its name from class.html", result.id))
}
