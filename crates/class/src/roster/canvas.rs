//! Canvas's gradebook. Like Canvas's own importer, this goes by position, so the language is free.

use super::{Columns, GradeColumn, Reading};
use crate::Lms;
use crate::error::{Error, Result};
use crate::ids::{is_number, letters};
use grader_sheet::Table;

/// The title and id in an assignment's header, `Homework 3 (1234)`.
fn assignment(header: &str) -> Option<(&str, &str)> {
    let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
    is_number(id).then_some((title.trim(), id))
}

/// After `Student`, or after `LastName` and `FirstName`.
fn id_column(table: &Table) -> usize {
    if letters(&table.header[0]) == "lastname" { 2 } else { 1 }
}

pub fn is_gradebook(table: &Table) -> bool {
    let id = id_column(table);
    let has_assignment = table.header.iter().skip(id + 1).any(|name| assignment(name).is_some());
    let is_called = |column: usize, name| table.header.get(column).is_some_and(|found| letters(found) == name);
    let has_section = (id + 1..table.header.len() - 1).any(|column| is_called(column, "section"));
    has_assignment || (is_called(id, "id") && has_section && (id == 2 || is_called(0, "student")))
}

pub fn read(table: &Table, column: Option<&str>, guess: Option<&str>) -> Result<Reading> {
    let id = id_column(table);
    let column = grade_column(table, column, guess)?;
    // The rows of posting policies and of points possible come first, and have no id.
    let preamble = table.rows.iter().take_while(|row| row.get(id).is_empty() && row.get(id + 1).is_empty()).count();
    let maxima = table.rows[..preamble].iter().map(|row| row.get(column));
    let maximum = maxima.rev().find(|cell| grader_sheet::number(cell).is_some()).unwrap_or_default().into();
    let ids = table.rows.iter().enumerate().map(|(index, row)| {
        let is_student = index >= preamble && row.get(0) != "Student, Test";
        is_student.then(|| row.get(id).to_owned())
    });
    let grade = Some(GradeColumn { lms: Lms::Canvas, column, maximum });
    Ok((Columns { name: (0..id).collect(), grade, ..Columns::default() }, ids.collect()))
}

fn grade_column(table: &Table, asked: Option<&str>, guess: Option<&str>) -> Result<usize> {
    let header = &table.header;
    let mut all: Vec<usize> = (0..header.len()).filter(|&column| assignment(&header[column]).is_some()).collect();
    if all.is_empty() {
        let section = header.iter().position(|name| letters(name) == "section").unwrap_or(header.len());
        all.extend(section + 1..header.len());
    }
    let called = |wanted: &str| -> Vec<usize> {
        let is_it = |name: &str| {
            letters(name) == letters(wanted)
                || assignment(name).is_some_and(|(title, id)| id == wanted || letters(title) == letters(wanted))
        };
        all.iter().copied().filter(|&column| is_it(&header[column])).collect()
    };
    let fitting = match (asked, guess) {
        (Some(asked), _) => called(asked),
        (None, Some(guess)) if all.len() > 1 => called(guess),
        _ => all.clone(),
    };
    if let [column] = fitting[..] {
        return Ok(column);
    }
    let names: Vec<String> = all.iter().map(|&column| format!("{:?}", header[column])).collect();
    Err(Error::in_file(&table.path, format!("say by --column which assignment takes the grades: {}", names.join(", "))))
}
