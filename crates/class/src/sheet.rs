//! Writing tables for spreadsheets, and keeping the ones that people fill in.

use crate::Folder;
use crate::error::{Error, Result};
use grader_report::Points;
use grader_sheet::{Row, Table};
use std::io::Write;

/// Without it, Excel reads UTF-8 in the computer's own code page.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text as a cell that no spreadsheet takes for a formula. Some split cells at semicolons.
pub(crate) fn guard(text: &str) -> String {
    let flat = text.replace(char::is_control, " ");
    let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let parts = flat.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() });
    parts.collect::<Vec<_>>().join(";")
}

/// The rows as CSV, each cell as it is.
pub(crate) fn text(separator: u8, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("memory takes any row");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any row")).expect("the cells were text")
}

fn guarded(row: Vec<String>) -> Vec<String> {
    row.iter().map(|cell| guard(cell)).collect()
}

/// Writes a table that is only read. Plain ASCII needs no byte order mark, and scripts prefer none.
pub(crate) fn write(
    folder: &Folder,
    name: &str,
    header: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<()> {
    let header = header.iter().map(|&name| name.into()).collect();
    let text = text(b',', [header].into_iter().chain(rows).map(guarded));
    let mark = if text.is_ascii() { "" } else { BYTE_ORDER_MARK };
    folder.write(name, format!("{mark}{text}").as_bytes())
}

/// A score as a cell. No score is an empty cell, never a zero.
pub(crate) fn cell(score: Option<Points>) -> String {
    score.map(|score| score.to_string()).unwrap_or_default()
}

/// The points in a cell, if it holds any.
pub(crate) fn points(table: &Table, row: &Row, column: usize, most: Points) -> Result<Option<Points>> {
    let cell = row.get(column);
    if cell.is_empty() {
        return Ok(None);
    }
    let why = match grader_sheet::number(cell).and_then(Points::new) {
        None => format!("{cell:?} is not a number of points"),
        Some(points) if points < Points::ZERO => format!("{cell} points is below zero"),
        Some(points) if points > most => {
            format!("{cell} points is more than the {most} that this is worth")
        }
        points => return Ok(points),
    };
    Err(Error::in_row(table, row, why))
}

/// A table that people fill in. The grader only ever adds rows at its end.
pub(crate) struct Form<'a, const N: usize> {
    pub name: &'a str,
    pub columns: [&'a str; N],
    /// How many of the first columns must be there. People may delete the others.
    pub required: usize,
}

/// A form as it was read.
pub(crate) struct Filled<const N: usize> {
    pub table: Table,
    pub columns: [Option<usize>; N],
}

impl<const N: usize> Filled<N> {
    /// The cells of a row, in the order of the form's columns.
    pub fn cells<'r>(&self, row: &'r Row) -> [&'r str; N] {
        self.columns.map(|column| column.map_or("", |column| row.get(column)))
    }

    pub fn error(&self, row: &Row, why: impl std::fmt::Display) -> Error {
        Error::in_row(&self.table, row, why)
    }
}

impl<const N: usize> Form<'_, N> {
    /// Reads the file, after starting it if it is not there.
    pub fn read(&self, folder: &Folder) -> Result<Filled<N>> {
        let path = folder.path(self.name);
        if !path.exists() {
            folder.write(self.name, format!("{BYTE_ORDER_MARK}{}\n", self.columns.join(",")).as_bytes())?;
        }
        let table = Table::read(&path, &self.columns)?;
        let mut columns = [None; N];
        for (index, name) in self.columns.iter().enumerate() {
            columns[index] =
                if index < self.required { Some(table.require(&[name])?) } else { table.column(&[name])? };
        }
        Ok(Filled { table, columns })
    }

    /// Adds rows in the file's own separator and order of columns.
    pub fn append(&self, folder: &Folder, rows: &[[String; N]]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let Filled { table, columns } = self.read(folder)?;
        let arrange = |cells: &[String; N]| {
            let cell_of = |column| columns.iter().position(|&at| at == Some(column)).map(|index| guard(&cells[index]));
            (0..table.header.len()).map(|column| cell_of(column).unwrap_or_default()).collect()
        };
        let added = text(table.separator, rows.iter().map(arrange));
        folder.replace(self.name, |file| {
            // Read last of all, so that what a person saved meanwhile is kept.
            let bytes = std::fs::read(&table.path)?;
            let (old, ..) = encoding_rs::UTF_8.decode(&bytes);
            write!(file, "{BYTE_ORDER_MARK}{}\n{added}", old.trim_end_matches(['\r', '\n']))?;
            file.sync_all()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::guard;

    #[test]
    fn no_cell_starts_a_formula_under_either_separator() {
        assert_eq!(guard("=1+1"), "'=1+1");
        assert_eq!(guard("\t@SUM(A1)"), "' @SUM(A1)");
        assert_eq!(guard("a;-2;b\n=3"), "a;'-2;b =3");
        assert_eq!(guard("דנה 007"), "דנה 007");
    }
}
