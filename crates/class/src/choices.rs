//! `choices.csv`: a TA's word on which of a student's files counts.

use crate::error::Result;
use crate::sheet::{Form, guard};
use crate::{Class, Folder, Syllabus};
use grader_submission::Bundle;
use std::collections::HashMap;

const FORM: Form<4> = Form { name: "choices.csv", columns: ["student", "exercise", "file", "use"], required: 4 };

/// The files that are listed, and whether each is chosen, by student and exercise.
pub struct Choices(HashMap<(String, String), Vec<(String, bool)>>);

impl Choices {
    /// Reads the file.
    pub fn read(folder: &Folder, class: &Class, syllabus: &Syllabus) -> Result<Self> {
        let form = FORM.read(folder)?;
        let mut choices = HashMap::<_, Vec<_>>::new();
        for row in &form.table.rows {
            let [student, exercise, file, mark] = form.cells(row);
            let is_chosen = !matches!(&*mark.to_lowercase(), "" | "no" | "n" | "0" | "false");
            let place = class.ids.named_by(student).and_then(|student| Ok((student, syllabus.named_by(exercise)?)));
            match place {
                Ok((student, Some(task))) => {
                    let key = (class.students[student].id.clone(), task.id.clone());
                    choices.entry(key).or_default().push((file.into(), is_chosen));
                }
                Err(why) if is_chosen => return Err(form.error(row, why)),
                _ => {}
            }
        }
        Ok(Self(choices))
    }

    fn listed(&self, student: &str, exercise: &str) -> &[(String, bool)] {
        self.0.get(&(student.into(), exercise.into())).map_or(&[], Vec::as_slice)
    }

    /// Whether a TA has chosen any file of this student's.
    pub(crate) fn has_any(&self, student: &str) -> bool {
        self.0.iter().any(|((owner, _), files)| owner == student && files.iter().any(|(_, is_chosen)| *is_chosen))
    }

    /// The paths in the bundle that were chosen for an exercise.
    pub(crate) fn among<'b>(&self, bundle: &'b Bundle, student: &str, exercise: &str) -> Vec<&'b str> {
        let listed = self.listed(student, exercise);
        let paths = bundle.files().iter().map(|entry| &*entry.path);
        paths.filter(|path| listed.iter().any(|(cell, is_chosen)| *is_chosen && names(cell, path))).collect()
    }

    /// A row for a candidate, unless the file has one.
    pub(crate) fn offer(&self, student: &str, task: &crate::Assigned, path: &str) -> Option<[String; 4]> {
        let is_listed = self.listed(student, &task.id).iter().any(|(cell, _)| names(cell, path));
        // The name is safe in a spreadsheet, which takes `3.3` for a date.
        (!is_listed).then(|| [student, &task.name, path, ""].map(String::from))
    }

    pub(crate) fn append(folder: &Folder, rows: &[[String; 4]]) -> Result<()> {
        FORM.append(folder, rows)
    }
}

fn names(cell: &str, path: &str) -> bool {
    cell == path.trim() || cell == guard(path).trim()
}
