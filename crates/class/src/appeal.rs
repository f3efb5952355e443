//! A student's grade with its hidden cases put back, for staff.

use crate::error::{Error, Result};
use crate::folder::file_name;
use crate::ids::{letters, loose};
use crate::{Folder, Grade, Results};
use std::path::Path;

/// How many students an error lists.
const LISTED: usize = 10;

impl Grade {
    /// The grade of the one student who has this id, or this in their name.
    pub fn with_hidden_cases(folder: &Folder, student: &str) -> Result<Self> {
        let mut grade = find(folder, student)?;
        let mut record = Results::load(folder, &grade.student)?;
        for result in &mut grade.exercises {
            let judged = record.exercises.remove(&result.id);
            let judged = judged.filter(|judged| grade.computed_from.get(&result.id) == Some(&judged.origin));
            let unfinished = "a regrade of this student has not finished; run `grader grade` to its end first";
            let judged = judged.ok_or_else(|| Error::in_file(&folder.path(""), unfinished))?;
            for (check, full) in result.checks.iter_mut().zip(judged.result.checks) {
                check.evidence = full.evidence;
            }
        }
        Ok(grade)
    }
}

fn find(folder: &Folder, wanted: &str) -> Result<Grade> {
    let read = |own: &Path| serde_json::from_slice::<Grade>(&std::fs::read(own.join("result.json")).ok()?).ok();
    let students = folder.path("students");
    if let Some(grade) = read(&students.join(file_name(wanted))) {
        return Ok(grade);
    }
    let words: Vec<String> = wanted.split([' ', ',']).map(letters).filter(|word| !word.is_empty()).collect();
    let fits = |grade: &Grade| {
        let name = letters(&grade.name);
        loose(&grade.student) == loose(wanted) || (!words.is_empty() && words.iter().all(|word| name.contains(word)))
    };
    let all = students.read_dir().into_iter().flatten().flatten().filter_map(|entry| read(&entry.path()));
    let mut found: Vec<Grade> = all.filter(fits).collect();
    found.sort_by(|a, b| a.student.cmp(&b.student));
    let why = match found.len() {
        1 => return Ok(found.remove(0)),
        0 => format!("no student here has the id or name {wanted:?}; grades.csv lists them"),
        count => {
            let listed = found.iter().take(LISTED).map(|grade| format!("\n  {}  {}", grade.student, grade.name));
            format!("{count} students fit {wanted:?}; give the id of one:{}", listed.collect::<String>())
        }
    };
    Err(Error::in_file(&students, why))
}
