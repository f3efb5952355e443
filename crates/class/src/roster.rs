//! Who is in the class: a plain list, a Canvas gradebook or a Moodle grading worksheet.

mod canvas;
mod moodle;

use crate::error::{Error, Result};
use crate::ids::{self, Ids};
use crate::{Lms, Notice, Topic};
use grader_sheet::{Row, Table};
use std::collections::HashMap;
use std::path::Path;

const ID: [&str; 13] = [
    "canvas user id",
    "student id",
    "id",
    "id number",
    "student number",
    "sid",
    "Matrikelnummer",
    "תעודת זהות",
    "ת.ז.",
    "ת\"ז",
    "מספר זיהוי",
    "student",
    "username",
];
const NAME: [&str; 8] =
    ["name", "full name", "student name", "Vollständiger Name", "שם מלא", "שם", "Nombre completo", "Nom complet"];
const GROUP: [&str; 7] = ["group name", "group", "team", "Gruppe", "קבוצה", "Grupo", "Groupe"];
/// Other ids, by which a student's folder may be named.
const ALIASES: [&str; 12] = [
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "ID number",
    "ID-Nummer",
    "Matrikelnummer",
    "מספר זיהוי",
    "תעודת זהות",
    "username",
    "Anmeldename",
    "שם משתמש",
    "email",
];

/// One person on the roster.
#[derive(Debug)]
pub(crate) struct Member {
    pub id: String,
    pub name: String,
    pub aliases: Vec<String>,
    pub group: Option<String>,
    /// Its place in the table's rows.
    pub row: usize,
    /// Whether a later row has the same id.
    pub is_repeated: bool,
}

/// Where an LMS's file takes the grades.
#[derive(Debug)]
pub(crate) struct GradeColumn {
    pub lms: Lms,
    pub column: usize,
    /// What the LMS thinks the assignment is worth, as it wrote it.
    pub maximum: String,
}

/// Which columns of a table say what.
#[derive(Debug, Default)]
pub(crate) struct Columns {
    pub name: Vec<usize>,
    pub group: Option<usize>,
    pub submitted: Option<usize>,
    pub due: Option<usize>,
    /// Moodle writes an extension there.
    pub status: Option<usize>,
    pub grade: Option<GradeColumn>,
}

/// What a kind of file gives: its columns, and the id in each row that is a student's.
type Reading = (Columns, Vec<Option<String>>);

/// The class list, kept whole so that it can be handed back with grades in it.
#[derive(Debug)]
pub struct Roster {
    pub(crate) table: Table,
    pub(crate) columns: Columns,
    pub(crate) members: Vec<Member>,
    pub(crate) notices: Vec<Notice>,
    /// Whether one member may hand in for a group.
    pub(crate) has_teams: bool,
}

impl Roster {
    /// Reads any of the three kinds. `column` names the one for the grades; `assignment` is a guess at it.
    pub fn read(path: &Path, column: Option<&str>, assignment: Option<&str>) -> Result<Self> {
        let table = Table::read(
            path,
            &[&ID[..], &NAME, &ALIASES, &moodle::GRADE, &["Section", "Identifier", "Status"]].concat(),
        )?;
        let (columns, ids) = if canvas::is_gradebook(&table) {
            canvas::read(&table, column, assignment)?
        } else if moodle::is_worksheet(&table) {
            moodle::read(&table, column)?
        } else if column.is_some() {
            return Err(Error::in_file(
                path,
                "--column is for a Canvas gradebook or a Moodle grading worksheet, and this is neither",
            ));
        } else {
            plain(&table)?
        };
        let mut aliases = Vec::new();
        for name in ALIASES {
            aliases.extend(table.column(&[name])?);
        }
        let (mut members, mut notices) = (Vec::<Member>::new(), Vec::new());
        let mut seen = HashMap::new();
        for (index, (row, id)) in table.rows.iter().zip(ids).enumerate() {
            let Some(id) = id else { continue };
            ids::require_whole(&id).map_err(|why| Error::in_row(&table, row, why))?;
            if id.is_empty() {
                return Err(Error::in_row(&table, row, "this student has no id; fill it in, or delete the row"));
            }
            let position = *seen.entry(id.clone()).or_insert(members.len());
            if let Some(first) = members.get_mut(position) {
                first.is_repeated = true;
                let lines = (table.rows[first.row].line, row.line);
                notices.push(Notice::new(
                    Topic::Duplicate,
                    &id,
                    format!(
                        "{} has this id on lines {} and {}; delete or correct one",
                        path.display(),
                        lines.0,
                        lines.1
                    ),
                ));
                continue;
            }
            let name: Vec<&str> = columns.name.iter().map(|&column| row.get(column)).collect();
            let group = columns.group.map(|column| row.get(column).to_owned()).filter(|group| !group.is_empty());
            members.push(Member {
                id,
                name: name.join(", "),
                aliases: other_ids(row, &aliases),
                group,
                row: index,
                is_repeated: false,
            });
        }
        Ok(Self { table, columns, members, notices, has_teams: false })
    }

    /// Reads who works with whom: a student and a group in each row, as in Canvas's export of a group set.
    pub fn read_groups(&mut self, path: &Path) -> Result<()> {
        let table = Table::read(path, &[&ID[..], &GROUP].concat())?;
        let (student, group) = (id_column(&table)?, table.require(&GROUP)?);
        let ids = self.ids(table.column(&ID[..1])?.is_none());
        for row in table.rows.iter().filter(|row| !row.get(group).is_empty()) {
            let member = ids.named_by(row.get(student)).map_err(|why| Error::in_row(&table, row, why))?;
            self.members[member].group = Some(row.get(group).into());
        }
        self.has_teams = true;
        Ok(())
    }

    /// The system that the file came from.
    pub fn lms(&self) -> Option<Lms> {
        Some(self.columns.grade.as_ref()?.lms)
    }

    pub(crate) fn ids(&self, with_aliases: bool) -> Ids {
        let mut ids = Ids::default();
        for (position, member) in self.members.iter().enumerate() {
            ids.insert(&member.id, position);
            for alias in member.aliases.iter().filter(|_| with_aliases) {
                ids.insert(alias, position);
            }
        }
        ids
    }
}

/// The cells of these columns, and any address with and without its domain.
fn other_ids(row: &Row, columns: &[usize]) -> Vec<String> {
    let addresses = row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.contains(' '));
    let addresses = addresses.filter_map(|cell| Some([cell, cell.split_once('@')?.0])).flatten();
    let all = columns.iter().map(|&column| row.get(column)).chain(addresses);
    all.filter(|id| !id.is_empty()).map(String::from).collect()
}

fn id_column(table: &Table) -> Result<usize> {
    Ok(table.column(&ID)?.map_or_else(|| table.require(&["id", "email"]), Ok)?)
}

fn plain(table: &Table) -> Result<Reading> {
    let id = id_column(table)?;
    let name = table.column(&NAME)?.or(table.column(&["student"])?.filter(|&column| column != id));
    let parts = [
        table.column(&["last name", "surname", "Nachname", "שם משפחה"])?,
        table.column(&["first name", "Vorname", "שם פרטי"])?,
    ];
    let columns = Columns {
        name: name.map_or_else(|| parts.into_iter().flatten().collect(), |name| vec![name]),
        submitted: table.column(&["submitted", "submitted at", "submission time"])?,
        ..Columns::default()
    };
    let ids = table.rows.iter().map(|row| Some(row.get(id).trim_start_matches('\'').into()));
    Ok((columns, ids.collect()))
}
