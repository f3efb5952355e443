//! A file's cells as text.

use crate::error::{Error, Problem};
use crate::layout::{self, Layout};
use std::path::{Path, PathBuf};

/// A header and the rows below it, without title rows and blank rows.
#[derive(Clone, Debug)]
pub struct Table {
    /// The file that was read.
    pub path: PathBuf,
    /// What stood between the cells.
    pub separator: u8,
    /// The names of the columns, trimmed.
    pub header: Vec<String>,
    /// The line of the header, from 1.
    pub header_line: u64,
    /// The rows, each as long as the header.
    pub rows: Vec<Row>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The cells as they were written, so that a table can be written back unchanged.
    pub cells: Vec<String>,
}

impl Row {
    /// A cell without the spaces round it.
    pub fn get(&self, column: usize) -> &str {
        self.cells[column].trim()
    }
}

impl Table {
    /// Reads a file. `expected` lists names that its header may have, and tells the header from a
    /// title: none of them is required.
    pub fn read(path: &Path, expected: &[&str]) -> Result<Self, Error> {
        let read = || match layout::text(path)? {
            (text, true) => Self::parse(path, &text, expected),
            (_, false) => Err(Problem::NotText),
        };
        read().map_err(|problem| problem.of(path))
    }

    fn parse(path: &Path, text: &str, expected: &[&str]) -> Result<Self, Problem> {
        let mut layout = Layout::find(text, expected)?;
        let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
        while let Some(line) = layout.next_row(&mut record)? {
            let mut cells: Vec<String> = record.iter().map(str::to_owned).collect();
            cells.resize(layout.header.len(), String::new());
            rows.push(Row { line, cells });
        }
        Ok(Self {
            path: path.to_owned(),
            separator: layout.separator,
            header: layout.header,
            header_line: layout.header_line,
            rows,
        })
    }

    /// The column that has the first of these names that the header holds. Letter case, spaces,
    /// `_` and `-` don't matter. Two columns of that name are an error.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, Error> {
        for name in names {
            match layout::columns_called(&self.header, name)[..] {
                [] => {}
                [column] => return Ok(Some(column)),
                _ => return Err(Problem::RepeatedColumn((*name).to_owned()).of(&self.path)),
            }
        }
        Ok(None)
    }

    /// As [`Table::column`], for a column that must be there. The error gives the first name.
    pub fn require(&self, names: &[&str]) -> Result<usize, Error> {
        let name = names.first().unwrap_or(&"");
        self.column(names)?.ok_or_else(|| layout::missing(&self.header, self.header_line, name).of(&self.path))
    }
}
