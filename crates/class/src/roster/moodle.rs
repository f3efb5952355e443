//! Moodle's grading worksheet. Its headers are translated, so a column is also found by its place.

use super::{Columns, GROUP, GradeColumn, NAME, Reading};
use crate::Lms;
use crate::error::{Error, Result};
use grader_sheet::{Table, number};

pub const GRADE: [&str; 6] = ["Grade", "Bewertung", "ציון", "ציונים", "Calificación", "Note"];

/// The digits of `Participant 123`, `Teilnehmer/in123` and the like.
fn participant(cell: &str) -> Option<&str> {
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (!prefix.is_empty() && prefix.len() < cell.len()).then(|| &cell[prefix.len()..])
}

/// `Last modified (submission)`, if it is there, and `Last modified (grade)`.
fn modified_columns(table: &Table) -> Vec<usize> {
    let stem = |column: usize| table.header[column].strip_suffix(')')?.split_once('(').map(|(stem, _)| stem);
    let all = || 0..table.header.len();
    let last = all().rev().find_map(stem);
    all().filter(|&column| last.is_some() && stem(column) == last).collect()
}

pub fn is_worksheet(table: &Table) -> bool {
    let has_participants = table.rows.iter().any(|row| participant(row.get(0)).is_some());
    let has_grade = table.column(&GRADE).is_ok_and(|column| column.is_some());
    let is_english = table.header[0].eq_ignore_ascii_case("Identifier");
    let modified = modified_columns(table).len();
    has_participants && (modified > 1 || (has_grade && (is_english || modified == 1)))
}

pub fn read(table: &Table, asked: Option<&str>) -> Result<Reading> {
    let modified = modified_columns(table);
    let column = match asked {
        Some(name) => Some(table.require(&[name])?),
        None => table.column(&GRADE)?.or_else(|| before_the_maximum(table, *modified.first()?)),
    };
    let column = column.ok_or_else(|| Error::in_file(&table.path, "say by --column which column takes the grades"))?;
    let maximum = table.rows[0].cells.get(column + 1).map_or("", |cell| cell.trim());
    if number(maximum).is_none() {
        return Err(Error::in_file(
            &table.path,
            "the column after the grade must hold the maximum grade; an assignment graded on a scale cannot be filled in",
        ));
    }
    let columns = Columns {
        name: table.column(&NAME)?.into_iter().collect(),
        group: table.column(&GROUP)?,
        submitted: (modified.len() > 1).then(|| modified[0]),
        due: table.column(&["Due date", "Fälligkeitsdatum", "עד לתאריך"])?,
        status: table.column(&["Status", "מצב", "סטטוס", "Estado", "Statut"])?,
        grade: Some(GradeColumn { lms: Lms::Moodle, column, maximum: maximum.into() }),
    };
    let ids = table.rows.iter().map(|row| Some(participant(row.get(0)).unwrap_or_default().into()));
    Ok((columns, ids.collect()))
}

/// The maximum is the last column before the dates that holds one number throughout.
fn before_the_maximum(table: &Table, dates: usize) -> Option<usize> {
    let is_constant = |&column: &usize| {
        let first = number(table.rows[0].get(column));
        first.is_some() && table.rows.iter().all(|row| number(row.get(column)) == first)
    };
    Some((2..dates).rev().find(is_constant)? - 1)
}
