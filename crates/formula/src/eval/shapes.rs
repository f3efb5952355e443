//! Building vectors and matrices, and taking them apart.

use super::arithmetic::{grid, like, scalar};
use super::{Budget, Reasoned};
use grader_value::Value;
use nalgebra::{DMatrix, DVector};
use std::ops::Range;

pub fn number(value: &Value) -> Reasoned<f64> {
    value.as_number().ok_or_else(|| format!("this needs a number, and gets {}", value.shape()))
}

pub fn whole(value: &Value) -> Reasoned<i64> {
    value.as_int().ok_or_else(|| format!("this needs a whole number, and gets {value}"))
}

pub fn count(value: &Value) -> Reasoned<usize> {
    whole(value)?.try_into().map_err(|_| format!("a size or a position cannot be {value}"))
}

/// Numbers make a vector, and vectors of one length the rows of a matrix.
pub fn list(items: Vec<Value>) -> Value {
    if let Some(numbers) = items.iter().map(scalar).collect::<Option<Vec<f64>>>() {
        return numbers.into();
    }
    let row = |item: &Value| item.as_vector().filter(|_| !matches!(item, Value::Matrix(_)));
    match items.iter().map(row).collect::<Option<Vec<DVector<f64>>>>() {
        Some(rows) if rows.iter().all(|row| row.len() == rows[0].len()) => {
            Value::Matrix(DMatrix::from_columns(&rows).transpose())
        }
        _ => Value::List(items),
    }
}

/// How many entries, items or rows.
pub fn length(value: &Value) -> Reasoned<usize> {
    match value {
        Value::Vector(v) => Ok(v.len()),
        Value::Matrix(m) => Ok(m.nrows()),
        Value::List(items) | Value::Tuple(items) => Ok(items.len()),
        _ => Err(format!("{} has no entries", value.shape())),
    }
}

fn position(at: &Value, length: usize) -> Reasoned<usize> {
    let at = count(at)?;
    if at < length { Ok(at) } else { Err(format!("there is no position {at} among {length}; positions count from 0")) }
}

fn run(start: &Value, end: &Value, length: usize) -> Reasoned<Range<usize>> {
    let (start, end) = (count(start)?, count(end)?);
    if start <= end && end <= length {
        Ok(start..end)
    } else {
        Err(format!("{start}..{end} is not within 0..{length}"))
    }
}

pub fn index(value: &Value, at: &Value) -> Reasoned<Value> {
    let at = position(at, length(value)?)?;
    Ok(match value {
        Value::List(items) | Value::Tuple(items) => items[at].clone(),
        Value::Matrix(m) => Value::Vector(m.row(at).transpose()),
        _ => Value::Float(grid(value)?[at]),
    })
}

pub fn slice(value: &Value, start: &Value, end: &Value) -> Reasoned<Value> {
    let run = run(start, end, length(value)?)?;
    Ok(match value {
        Value::List(items) => Value::List(items[run].to_vec()),
        Value::Tuple(items) => Value::Tuple(items[run].to_vec()),
        _ => like(value, grid(value)?.rows_range(run).into()),
    })
}

pub fn column(value: &Value, at: &Value) -> Reasoned<Value> {
    let m = grid(value)?;
    Ok(Value::Vector(m.column(position(at, m.ncols())?).into()))
}

pub fn columns(value: &Value, start: &Value, end: &Value) -> Reasoned<Value> {
    let m = grid(value)?;
    Ok(Value::Matrix(m.columns_range(run(start, end, m.ncols())?).into()))
}

/// `parts` side by side. They share one size, which messages call `shared`.
fn beside(parts: &[DMatrix<f64>], shared: &str, budget: &mut Budget) -> Reasoned<DMatrix<f64>> {
    let rows = parts[0].nrows();
    if let Some(other) = parts.iter().find(|part| part.nrows() != rows) {
        return Err(format!("the parts differ in their {shared}: {rows} and {}", other.nrows()));
    }
    let columns = parts.iter().map(DMatrix::ncols).sum();
    budget.allocate(rows, columns)?;
    Ok(DMatrix::from_iterator(rows, columns, parts.iter().flatten().copied()))
}

pub fn hcat(parts: &[Value], budget: &mut Budget) -> Reasoned<Value> {
    let parts: Vec<_> = parts.iter().map(grid).collect::<Reasoned<_>>()?;
    beside(&parts, "rows", budget).map(Value::Matrix)
}

pub fn vcat(parts: &[Value], budget: &mut Budget) -> Reasoned<Value> {
    let lists = parts.iter().map(|part| if let Value::List(items) = part { Some(&items[..]) } else { None });
    if let Some(lists) = lists.collect::<Option<Vec<_>>>() {
        budget.allocate(lists.iter().map(|items| items.len()).sum(), 1)?;
        return Ok(Value::List(lists.concat()));
    }
    let turned: Vec<_> = parts.iter().map(|part| Ok(grid(part)?.transpose())).collect::<Reasoned<_>>()?;
    let stacked = beside(&turned, "columns", budget)?.transpose();
    let has_matrix = parts.iter().any(|part| matches!(part, Value::Matrix(_)));
    Ok(if has_matrix { Value::Matrix(stacked) } else { stacked.as_slice().to_vec().into() })
}

/// A vector for one size, a matrix for two.
pub fn filled(sizes: &[Value], entry: f64, budget: &mut Budget) -> Reasoned<Value> {
    let (rows, columns) = (count(&sizes[0])?, sizes.get(1).map(count).transpose()?);
    budget.allocate(rows, columns.unwrap_or(1))?;
    Ok(match columns {
        Some(columns) => Value::Matrix(DMatrix::from_element(rows, columns, entry)),
        None => vec![entry; rows].into(),
    })
}

pub fn eye(sizes: &[Value], budget: &mut Budget) -> Reasoned<Value> {
    let (rows, columns) = (count(&sizes[0])?, count(&sizes[sizes.len() - 1])?);
    budget.allocate(rows, columns)?;
    Ok(Value::Matrix(DMatrix::identity(rows, columns)))
}

/// A vector's diagonal matrix, or a matrix's diagonal.
pub fn diag(value: &Value, budget: &mut Budget) -> Reasoned<Value> {
    let m = grid(value)?;
    if m.ncols() > 1 && m.nrows() > 1 {
        return Ok((0..m.nrows().min(m.ncols())).map(|i| m[(i, i)]).collect::<Vec<_>>().into());
    }
    budget.allocate(m.len(), m.len())?;
    Ok(Value::Matrix(DMatrix::from_diagonal(&DVector::from_column_slice(m.as_slice()))))
}

/// From 0, or from the first of two bounds, up to and without the last.
pub fn range(bounds: &[Value], budget: &mut Budget) -> Reasoned<Value> {
    let start = if bounds.len() == 2 { whole(&bounds[0])? } else { 0 };
    let end = whole(&bounds[bounds.len() - 1])?;
    budget.allocate(end.saturating_sub(start).max(0) as usize, 1)?;
    Ok(Value::List((start..end).map(Value::Int).collect()))
}

pub fn linspace(arguments: &[Value], budget: &mut Budget) -> Reasoned<Value> {
    let (first, last, points) = (number(&arguments[0])?, number(&arguments[1])?, count(&arguments[2])?);
    budget.allocate(points, 1)?;
    let point = |i: usize| first + (last - first) * i as f64 / (points - 1).max(1) as f64;
    Ok((0..points).map(point).collect::<Vec<_>>().into())
}

pub fn sort(value: &Value) -> Reasoned<Value> {
    let mut entries = value.as_vector().ok_or_else(|| format!("{} cannot be sorted", value.shape()))?;
    if let Value::List(items) = value {
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by(|&a, &b| entries[a].total_cmp(&entries[b]));
        return Ok(Value::List(order.into_iter().map(|at| items[at].clone()).collect()));
    }
    entries.as_mut_slice().sort_by(f64::total_cmp);
    Ok(Value::Vector(entries))
}
