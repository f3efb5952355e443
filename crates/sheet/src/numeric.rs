//! Reads whole columns of numbers, and settles which decimal mark they use.

use crate::error::{Error, Problem, excerpt};
use crate::layout::{self, Layout};
use crate::number::Reading;
use std::path::Path;

/// The named columns, in the order of `names`. Other columns may hold anything.
///
/// A cell such as `1,234` is read with the decimal mark that the rest of its column shows or,
/// failing that, the other columns. Where nothing shows it, the cell is an error; but outside a
/// file with semicolons, a point is decimal.
pub fn numeric_columns(path: &Path, names: &[String]) -> Result<Vec<Vec<f64>>, Error> {
    Ok(numeric_columns_where(path, names, |_| false)?.into_iter().map(|(_, values)| values).collect())
}

/// The named columns, then each other column whose name `also` accepts, all with their names.
pub fn numeric_columns_where(
    path: &Path,
    names: &[String],
    also: impl Fn(&str) -> bool,
) -> Result<Vec<(String, Vec<f64>)>, Error> {
    // Bytes that could not be decoded do no harm outside the cells that are read.
    layout::text(path).and_then(|(text, _)| parse(&text, names, &also)).map_err(|problem| problem.of(path))
}

fn parse(text: &str, names: &[String], also: &dyn Fn(&str) -> bool) -> Result<Vec<(String, Vec<f64>)>, Problem> {
    let expected: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut layout = Layout::find(text, &expected)?;
    let header = &layout.header;
    let mut indices = Vec::new();
    for name in names {
        indices.push(match layout::columns_called(header, name)[..] {
            [] => return Err(layout::missing(header, layout.header_line, name)),
            [index] => index,
            _ => return Err(Problem::RepeatedColumn(name.clone())),
        });
    }
    let others = (0..header.len()).filter(|i| !indices.contains(i) && also(&header[*i]));
    let mut columns: Vec<Column> = (indices.iter().copied().chain(others))
        .map(|index| Column { index, name: header[index].clone(), ..Column::default() })
        .collect();

    let mut record = csv::StringRecord::new();
    while let Some(line) = layout.next_row(&mut record)? {
        for column in &mut columns {
            column.push(record.get(column.index).unwrap_or(""), line)?;
        }
    }

    let points = columns.iter().any(|column| column.point_line.is_some());
    let commas = columns.iter().any(|column| column.comma_line.is_some());
    let settle = |column: Column| {
        let lone_points = column.doubt.as_ref().is_some_and(|d| !d.has_a_comma);
        let comma_elsewhere = match (points, commas) {
            (false, false) if lone_points && layout.separator != b';' => Some(false),
            _ => (points != commas).then_some(commas),
        };
        column.settle(comma_elsewhere)
    };
    columns.into_iter().map(settle).collect()
}

#[derive(Default)]
struct Column {
    index: usize,
    name: String,
    /// The values, taking the decimal mark to be a point where a cell leaves that open.
    values: Vec<f64>,
    /// The first lines that can only have a decimal point, and only a decimal comma.
    point_line: Option<u64>,
    comma_line: Option<u64>,
    doubt: Option<Doubt>,
}

/// The cells of a column that can be read in two ways.
struct Doubt {
    first_line: u64,
    first_cell: String,
    has_a_comma: bool,
    /// Each one's row, and its value if the decimal mark is a comma.
    with_comma: Vec<(usize, f64)>,
}

impl Column {
    fn push(&mut self, cell: &str, line: u64) -> Result<(), Problem> {
        let value = match Reading::of(cell) {
            Some(Reading::Plain(value)) => value,
            Some(Reading::Point(value)) => {
                self.point_line.get_or_insert(line);
                value
            }
            Some(Reading::Comma(value)) => {
                self.comma_line.get_or_insert(line);
                value
            }
            Some(Reading::Either { point, comma }) => {
                let doubt = self.doubt.get_or_insert_with(|| Doubt {
                    first_line: line,
                    first_cell: excerpt(cell),
                    has_a_comma: false,
                    with_comma: Vec::new(),
                });
                doubt.has_a_comma |= cell.contains(',');
                doubt.with_comma.push((self.values.len(), comma));
                point
            }
            None => {
                let (column, cell) = (self.name.clone(), excerpt(cell.trim()));
                return Err(if cell.is_empty() {
                    Problem::EmptyCell { line, column }
                } else {
                    Problem::NotANumber { line, column, cell }
                });
            }
        };
        self.values.push(value);
        Ok(())
    }

    fn settle(mut self, comma_elsewhere: Option<bool>) -> Result<(String, Vec<f64>), Problem> {
        let column = self.name;
        let decimal_comma = match (self.point_line, self.comma_line) {
            (Some(point), Some(comma)) => {
                return Err(Problem::MixedMarks { column, point, comma });
            }
            (None, None) => comma_elsewhere,
            (_, comma) => Some(comma.is_some()),
        };
        match (self.doubt, decimal_comma) {
            (Some(doubt), None) => {
                return Err(Problem::AmbiguousNumber { line: doubt.first_line, column, cell: doubt.first_cell });
            }
            (Some(doubt), Some(true)) => {
                for (row, value) in doubt.with_comma {
                    self.values[row] = value;
                }
            }
            _ => {}
        }
        Ok((column, self.values))
    }
}
