//! Drawing inputs at random, and drawing them again from a tape of the choices made.

use crate::evaluate::{Evaluator, lookup};
use crate::{Error, Result, Symbols};
use grader_course::plan::{DRAWS, Inputs, Placed};
use grader_formula::Scope;
use grader_value::Value;
use nalgebra::DMatrix;
use proptest::num::sample_uniform_incl;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde::{Deserialize, Serialize};

/// A fine draw has this many steps for each step of a coarse one.
const FINE_STEPS: i64 = 100;
/// Until this much growth, numbers are round enough to check by hand.
const FINE_FROM: f64 = 0.75;
/// More numbers than any check needs in one draw.
const MOST_NUMBERS: i64 = 1_000_000;

type Drawn<T> = std::result::Result<T, String>;

/// The choices behind one case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tape {
    /// The set of inputs.
    pub inputs: String,
    /// Whether real numbers have two more decimals.
    fine: bool,
    /// A row per symbol, so that a change in one symbol's size leaves the others alone.
    pub rows: Vec<Vec<Choice>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Choice {
    /// From the simplest value allowed, so that shrinking towards 0 simplifies.
    pub offset: i64,
    is_real: bool,
}

impl Tape {
    /// Whether nothing was drawn at random.
    pub fn is_blank(&self) -> bool {
        self.rows.iter().all(Vec::is_empty)
    }

    /// The same case in rounder numbers, unless it has them already.
    pub fn coarser(&self) -> Option<Self> {
        let mut tape = Self { fine: false, ..self.clone() };
        for choice in tape.rows.iter_mut().flatten().filter(|choice| choice.is_real) {
            choice.offset = (choice.offset as f64 / FINE_STEPS as f64).round() as i64;
        }
        self.fine.then_some(tape)
    }
}

/// proptest's generator. Its runner is not used to run cases: that counts a panic as a failure.
pub struct Dice(TestRunner);

impl Dice {
    /// Each purpose gets its own stream, so that adding a check moves no other check's cases.
    pub fn new(seed: u64, purpose: &[&str]) -> Self {
        let key = blake3::hash(format!("{seed}\n{}", purpose.join("\n")).as_bytes());
        Self(TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::ChaCha, key.as_bytes())))
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        sample_uniform_incl(&mut self.0, low, high)
    }
}

/// Where choices come from.
pub enum Choices<'a> {
    /// `growth` runs from 0, for the smallest sizes and whole numbers, to 1.
    Growing(&'a mut Dice, f64),
    /// Every size at its largest.
    Largest(&'a mut Dice),
    Replayed(&'a Tape),
}

/// What came of one attempt.
pub enum Attempt {
    Case(Symbols, Tape),
    /// `given` is false.
    Outside,
    /// `fair` is false.
    Unfair,
}

struct Drawing<'a, 'b> {
    evaluator: &'a mut Evaluator<'b>,
    data: &'a Symbols,
    choices: Choices<'a>,
    symbols: Symbols,
    tape: Tape,
    fault: Option<Error>,
}

/// Draws the set of inputs called `name` once.
pub fn attempt(
    evaluator: &mut Evaluator,
    data: &Symbols,
    name: &str,
    inputs: &Inputs,
    choices: Choices,
) -> Result<Attempt> {
    let fine = match choices {
        Choices::Growing(_, growth) => growth > FINE_FROM,
        Choices::Largest(_) => true,
        Choices::Replayed(tape) => tape.fine,
    };
    let tape = Tape { inputs: name.into(), fine, rows: Vec::new() };
    let mut drawing = Drawing { evaluator, data, choices, symbols: Vec::new(), tape, fault: None };
    for (symbol, formula) in &inputs.symbols {
        drawing.tape.rows.push(Vec::new());
        let value = drawing.value(formula)?;
        drawing.symbols.push((symbol.clone(), value));
    }
    Ok(if !drawing.is_true(inputs.given.as_ref())? {
        Attempt::Outside
    } else if !drawing.is_true(inputs.fair.as_ref())? {
        Attempt::Unfair
    } else {
        Attempt::Case(drawing.symbols, drawing.tape)
    })
}

impl Scope for Drawing<'_, '_> {
    fn symbol(&self, name: &str) -> Option<Value> {
        lookup(&self.symbols, name).or_else(|| lookup(self.data, name))
    }

    fn call(&mut self, name: &str, arguments: Vec<Value>) -> Drawn<Value> {
        if DRAWS.contains(&name) {
            return self.draw(name, &arguments);
        }
        self.evaluator.call_staff(name, arguments).unwrap_or_else(|fault| {
            self.fault = Some(fault);
            Err(String::new())
        })
    }
}

impl Drawing<'_, '_> {
    fn value(&mut self, placed: &Placed) -> Result<Value> {
        placed.formula.eval(self).map_err(|error| {
            self.fault.take().unwrap_or_else(|| self.evaluator.staff.exercise.formula_problem(placed, &error).into())
        })
    }

    fn is_true(&mut self, condition: Option<&Placed>) -> Result<bool> {
        let Some(condition) = condition else { return Ok(true) };
        match self.value(condition)? {
            Value::Bool(holds) => Ok(holds),
            other => {
                let why = format!("a condition is true or false, and this is {}", other.shape());
                Err(self.evaluator.staff.exercise.spec_file.problem_at(condition.span.clone(), why).into())
            }
        }
    }

    fn draw(&mut self, name: &str, arguments: &[Value]) -> Drawn<Value> {
        Ok(match (name, arguments) {
            ("size", [low, high]) => Value::Int(self.size(whole(low)?, whole(high)?)?),
            ("int", [low, high]) => Value::Int(self.choose(whole(low)?, whole(high)?, false)?),
            ("real", [low, high]) => Value::Float(self.reals(1, low, high)?[0]),
            ("pick", [_, ..]) => arguments[self.choose(0, arguments.len() as i64 - 1, false)? as usize].clone(),
            ("vector", [n, low, high]) => self.reals(count(whole(n)?)?, low, high)?.into(),
            ("matrix", [rows, columns, low, high]) => {
                let (rows, columns) = (count(whole(rows)?)?, count(whole(columns)?)?);
                Value::Matrix(DMatrix::from_row_slice(
                    rows,
                    columns,
                    &self.reals(count((rows * columns) as i64)?, low, high)?,
                ))
            }
            ("ints", [n, low, high]) => {
                let entries =
                    (0..count(whole(n)?)?).map(|_| self.choose(whole(low)?, whole(high)?, false).map(Value::Int));
                Value::List(entries.collect::<Drawn<_>>()?)
            }
            ("permutation", [n]) => {
                let n = count(whole(n)?)?;
                Value::List(self.sample(n, n)?.into_iter().map(|index| Value::Int(index as i64)).collect())
            }
            ("sample_rows", [Value::Matrix(table), n]) => {
                Value::Matrix(table.select_rows(&self.sample(table.nrows(), count(whole(n)?)?)?))
            }
            _ => return Err(format!("write it as {}", usage(name))),
        })
    }

    fn size(&mut self, low: i64, high: i64) -> Drawn<i64> {
        match self.choices {
            Choices::Growing(_, growth) if low <= high => {
                let reach = low + ((high - low) as f64 * growth).ceil() as i64;
                self.choose(low, reach, false)
            }
            Choices::Largest(_) if low <= high => Ok(high),
            _ => self.choose(low, high, false),
        }
    }

    fn reals(&mut self, count: usize, low: &Value, high: &Value) -> Drawn<Vec<f64>> {
        let bounds =
            low.as_number().zip(high.as_number()).filter(|(low, high)| low <= high && low.abs().max(high.abs()) < 1e12);
        let (low, high) = bounds.ok_or_else(|| format!("cannot draw a number from {low} to {high}"))?;
        if low == high {
            return Ok(vec![low; count]);
        }
        // Whole numbers if the range holds two of them, else tenths, and so on.
        let mut steps = 1.0;
        while (high * steps).floor() <= (low * steps).ceil() {
            steps *= 10.0;
        }
        steps *= if self.tape.fine { FINE_STEPS as f64 } else { 1.0 };
        let (first, last) = ((low * steps).ceil() as i64, (high * steps).floor() as i64);
        (0..count).map(|_| Ok(self.choose(first, last, true)? as f64 / steps)).collect()
    }

    /// `wanted` of the numbers below `available`, by the first steps of a Fisher–Yates shuffle.
    fn sample(&mut self, available: usize, wanted: usize) -> Drawn<Vec<usize>> {
        if wanted > available {
            return Err(format!("cannot draw {wanted} rows out of {available}"));
        }
        let mut indices: Vec<usize> = (0..available).collect();
        for place in 0..wanted {
            indices.swap(place, self.choose(place as i64, available as i64 - 1, false)? as usize);
        }
        indices.truncate(wanted);
        Ok(indices)
    }

    fn choose(&mut self, low: i64, high: i64, is_real: bool) -> Drawn<i64> {
        if low > high {
            return Err(format!("cannot draw a number from {low} to {high}"));
        }
        let simplest = 0.clamp(low, high);
        let row = self.tape.rows.len().checked_sub(1).ok_or("only a symbol of the inputs can draw")?;
        let chosen = match &mut self.choices {
            Choices::Growing(dice, _) | Choices::Largest(dice) => dice.between(low, high),
            Choices::Replayed(tape) => {
                let choice = tape.rows.get(row).and_then(|choices| choices.get(self.tape.rows[row].len()));
                simplest.saturating_add(choice.map_or(0, |choice| choice.offset)).clamp(low, high)
            }
        };
        self.tape.rows[row].push(Choice { offset: chosen - simplest, is_real });
        Ok(chosen)
    }
}

fn whole(value: &Value) -> Drawn<i64> {
    value.as_int().ok_or_else(|| format!("{value} is not a whole number"))
}

fn count(n: i64) -> Drawn<usize> {
    let is_allowed = (0..=MOST_NUMBERS).contains(&n);
    is_allowed.then_some(n as usize).ok_or_else(|| format!("a draw holds from 0 to {MOST_NUMBERS} numbers, not {n}"))
}

fn usage(name: &str) -> String {
    let parameters = match name {
        "pick" => "a, b, …",
        "vector" | "ints" => "length, low, high",
        "matrix" => "rows, columns, low, high",
        "permutation" => "length",
        "sample_rows" => "matrix, rows",
        _ => "low, high",
    };
    format!("{name}({parameters})")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If an update of proptest fails this, it would change every class's cases.
    #[test]
    fn a_seed_always_gives_the_same_numbers() {
        let mut dice = Dice::new(7, &["golden"]);
        let rolls: Vec<i64> = (0..6).map(|_| dice.between(-500, 500)).collect();
        assert_eq!(rolls, [18, -54, -333, 25, -246, 323]);
    }
}
