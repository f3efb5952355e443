//! The built-in functions.

use super::arithmetic::{apply, entrywise, grid, like, map, on_values, scalar};
use super::shapes::{self, count, number};
use super::{Budget, Operand, Reasoned, linear};
use crate::tree::{Operator, TwoVectors};
use grader_value::Value;
use std::cmp::Ordering;

type Body = fn(&[Value], &mut Budget) -> Reasoned<Value>;

/// Each function's usage and body. In a usage, `?` marks what may be left out and `...` any more.
const FUNCTIONS: &[(&str, Body)] = &[
    ("inv(A)", |a, budget| Ok(like(&a[0], linear::inverse(&grid(&a[0])?, budget)?))),
    ("pinv(A)", |a, budget| Ok(like(&a[0], linear::pseudo_inverse(&grid(&a[0])?, budget)?))),
    ("solve(A, b?)", |a, budget| match a.get(1) {
        Some(b) => Ok(like(b, linear::solve(&grid(&a[0])?, &grid(b)?, budget)?)),
        // As in R.
        None => Ok(like(&a[0], linear::inverse(&grid(&a[0])?, budget)?)),
    }),
    ("transpose(A)", |a, _| transpose(&a[0])),
    ("det(A)", |a, budget| linear::determinant(&grid(&a[0])?, budget).map(Value::Float)),
    ("trace(A)", |a, _| trace(&a[0])),
    ("rank(A)", |a, budget| {
        Ok(integer(linear::singular_values(&grid(&a[0])?, budget)?.iter().filter(|value| **value > 0.0).count()))
    }),
    ("cond(A)", |a, budget| condition(&a[0], budget)),
    ("dot(a, b)", |a, budget| on_values(Operator::Multiply(TwoVectors::Inner), &a[0], &a[1], budget)),
    ("norm(v, order?)", |a, _| norm(&a[0], a.get(1).map_or(Ok(2.0), number)?)),
    ("norm1(v)", |a, _| norm(&a[0], 1.0)),
    ("norm_squared(v)", |a, _| Ok(Value::Float(grid(&a[0])?.norm_squared()))),
    ("abs(x)", |a, _| Ok(whole_like(&a[0], map(&a[0], f64::abs)?))),
    ("sign(x)", |a, _| map(&a[0], |x| if x == 0.0 { 0.0 } else { x.signum() })),
    ("sqrt(x)", |a, _| map(&a[0], f64::sqrt)),
    ("square(x)", |a, _| map(&a[0], |x| x * x)),
    ("exp(x)", |a, _| map(&a[0], f64::exp)),
    ("log(x)", |a, _| map(&a[0], f64::ln)),
    ("sigmoid(x)", |a, _| map(&a[0], |x| 1.0 / (1.0 + (-x).exp()))),
    ("tanh(x)", |a, _| map(&a[0], f64::tanh)),
    ("sin(x)", |a, _| map(&a[0], f64::sin)),
    ("cos(x)", |a, _| map(&a[0], f64::cos)),
    ("ceil(x)", |a, _| map(&a[0], f64::ceil).map(as_whole)),
    ("floor(x)", |a, _| map(&a[0], f64::floor).map(as_whole)),
    ("round(x)", |a, _| map(&a[0], f64::round).map(as_whole)),
    ("mod(a, b)", |a, budget| Ok(whole_like(&a[0], entrywise(&a[0], &a[1], budget, f64::rem_euclid)?))),
    ("power(x, n)", |a, budget| on_values(Operator::PowerOfEntries, &a[0], &a[1], budget)),
    ("multiply(a, b)", |a, budget| on_values(Operator::MultiplyEntries, &a[0], &a[1], budget)),
    ("sum(v)", |a, _| Ok(whole_like(&a[0], Value::Float(entries(&a[0])?.iter().sum())))),
    ("mean(v)", |a, _| entries(&a[0]).map(|all| Value::Float(all.iter().sum::<f64>() / all.len() as f64))),
    ("min(a, ...)", |a, budget| extreme(a, Ordering::Less, budget)),
    ("max(a, ...)", |a, budget| extreme(a, Ordering::Greater, budget)),
    ("argmin(v)", |a, _| place_of_extreme(&entries(&a[0])?, Ordering::Less).map(integer)),
    ("argmax(v)", |a, _| place_of_extreme(&entries(&a[0])?, Ordering::Greater).map(integer)),
    ("sort(v)", |a, _| shapes::sort(&a[0])),
    ("len(v)", |a, _| shapes::length(&a[0]).map(integer)),
    ("rows(A)", |a, _| shapes::length(&a[0]).map(integer)),
    ("cols(A)", |a, _| Ok(integer(grid(&a[0])?.ncols()))),
    ("size(A, axis?)", |a, _| size(a)),
    ("ones(rows, columns?)", |a, budget| shapes::filled(a, 1.0, budget)),
    ("zeros(rows, columns?)", |a, budget| shapes::filled(a, 0.0, budget)),
    ("eye(rows, columns?)", shapes::eye),
    ("diag(v)", |a, budget| shapes::diag(&a[0], budget)),
    ("hcat(A, ...)", shapes::hcat),
    ("vcat(A, ...)", shapes::vcat),
    ("column(A, position)", |a, _| shapes::column(&a[0], &a[1])),
    ("columns(A, start, end)", |a, _| shapes::columns(&a[0], &a[1], &a[2])),
    ("slice(v, start, end)", |a, _| shapes::slice(&a[0], &a[1], &a[2])),
    ("range(start?, end)", shapes::range),
    ("linspace(first, last, count)", shapes::linspace),
    ("logspace(first, last, count)", |a, budget| map(&shapes::linspace(a, budget)?, |x| 10f64.powf(x))),
];

fn find(name: &str) -> Option<&'static (&'static str, Body)> {
    FUNCTIONS.iter().find(|(usage, _)| usage.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')))
}

pub fn built_ins() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().filter_map(|(usage, _)| usage.split('(').next())
}

pub fn built_in(name: &str) -> Option<&'static str> {
    find(name).map(|(usage, _)| &usage[..name.len()])
}

fn checked(name: &str, given: usize) -> Reasoned<Body> {
    let (usage, body) = find(name).ok_or_else(|| format!("`{name}` is not a function"))?;
    let listed = usage.split(',').count();
    let allowed =
        if usage.contains("...") { listed - 1..=usize::MAX } else { listed - usage.matches('?').count()..=listed };
    if allowed.contains(&given) { Ok(*body) } else { Err(format!("write it as `{}`", usage.replace('?', ""))) }
}

pub fn check_arguments(name: &str, given: usize) -> Reasoned<()> {
    checked(name, given).map(drop)
}

pub fn call(name: &str, arguments: Vec<Operand>, budget: &mut Budget) -> Reasoned<Operand> {
    match (name, &arguments[..]) {
        ("transpose", [Operand::Identity(scale)]) => Ok(Operand::Identity(*scale)),
        ("inv" | "pinv", [Operand::Identity(scale)]) => Ok(Operand::Identity(1.0 / scale)),
        ("dot", [a, b]) => apply(Operator::Multiply(TwoVectors::Inner), a.clone(), b.clone(), budget),
        ("multiply", [a, b]) => apply(Operator::MultiplyEntries, a.clone(), b.clone(), budget),
        _ => {
            let arguments: Vec<Value> = arguments.into_iter().map(Operand::value).collect::<Reasoned<_>>()?;
            checked(name, arguments.len())?(&arguments, budget).map(Operand::Value)
        }
    }
}

fn integer(n: usize) -> Value {
    Value::Int(n as i64)
}

fn as_whole(value: Value) -> Value {
    scalar(&value).and(value.as_int()).map_or(value, Value::Int)
}

/// `result` as a whole number, if `source` holds only those.
fn whole_like(source: &Value, result: Value) -> Value {
    let is_whole = |value: &Value| matches!(value, Value::Int(_));
    match source {
        Value::List(items) | Value::Tuple(items) if items.iter().all(is_whole) => as_whole(result),
        Value::Int(_) => as_whole(result),
        _ => result,
    }
}

fn entries(value: &Value) -> Reasoned<Vec<f64>> {
    match value {
        Value::List(_) | Value::Tuple(_) => Ok(value.numbers()),
        _ => Ok(grid(value)?.as_slice().to_vec()),
    }
}

fn transpose(value: &Value) -> Reasoned<Value> {
    Ok(if scalar(value).is_some() { value.clone() } else { Value::Matrix(grid(value)?.transpose()) })
}

fn trace(value: &Value) -> Reasoned<Value> {
    let square = Some(grid(value)?).filter(|m| m.is_square());
    square
        .map(|m| Value::Float(m.trace()))
        .ok_or_else(|| format!("only a square matrix has a trace, and this is {}", value.shape()))
}

fn condition(value: &Value, budget: &mut Budget) -> Reasoned<Value> {
    let values = linear::singular_values(&grid(value)?, budget)?;
    let (largest, smallest) = values.first().zip(values.last()).ok_or("this matrix is empty")?;
    Ok(Value::Float(if *smallest == 0.0 { f64::INFINITY } else { largest / smallest }))
}

/// Over all the entries, so that of a matrix is the Frobenius norm.
fn norm(value: &Value, order: f64) -> Reasoned<Value> {
    let sizes = grid(value)?.abs();
    Ok(Value::Float(match order {
        0.0 => sizes.iter().filter(|size| **size != 0.0).count() as f64,
        2.0 => sizes.norm(),
        f64::INFINITY => place_of_extreme(sizes.as_slice(), Ordering::Greater).map_or(0.0, |at| sizes[at]),
        _ if order > 0.0 => sizes.map(|size| size.powf(order)).sum().powf(1.0 / order),
        _ => return Err("the order of a norm cannot be negative".into()),
    }))
}

/// The first of the most extreme entries. NaN wins, so that it is never hidden.
fn place_of_extreme(entries: &[f64], side: Ordering) -> Reasoned<usize> {
    let better = |best: usize, next: usize| {
        if entries[next].is_nan() || entries[next].partial_cmp(&entries[best]) == Some(side) { next } else { best }
    };
    (0..entries.len()).reduce(better).ok_or_else(|| "there are no entries to choose from".into())
}

/// Of one argument's entries, or entry by entry among several.
fn extreme(arguments: &[Value], side: Ordering, budget: &mut Budget) -> Reasoned<Value> {
    if let [only] = arguments {
        let all = entries(only)?;
        return Ok(whole_like(only, Value::Float(all[place_of_extreme(&all, side)?])));
    }
    let pick = |a, b| [a, b][place_of_extreme(&[a, b], side).unwrap_or(0)];
    let result =
        arguments[1..].iter().try_fold(arguments[0].clone(), |best, next| entrywise(&best, next, budget, pick))?;
    Ok(whole_like(&Value::Tuple(arguments.to_vec()), result))
}

/// MATLAB's `size`, whose axes count from 1. Without an axis it is numpy's `shape`.
fn size(arguments: &[Value]) -> Reasoned<Value> {
    let (rows, columns) = grid(&arguments[0])?.shape();
    match arguments.get(1).map(count).transpose()? {
        None => Ok(Value::Tuple(vec![integer(rows), integer(columns)])),
        Some(1) => Ok(integer(rows)),
        Some(2) => Ok(integer(columns)),
        Some(_) => Err("the axis is 1 for rows, or 2 for columns".into()),
    }
}
