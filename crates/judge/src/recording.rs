//! A recording: everything that judging needs, without the solution.

use crate::Symbols;
use grader_course::plan::{Axes, Diagnosis, Form, Heading};
use grader_course::{Style, Tolerance};
use grader_formula::{Formula, Relation};
use grader_runner::Signature;
use grader_value::Value;
use serde::{Deserialize, Serialize};

/// Starts a stored recording. Its number rises with any change to the types below.
const HEADER: &[u8] = b"grader recording 1\n";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recording {
    pub functions: Vec<Signature>,
    pub checks: Vec<Check>,
    /// What cases and answers refer to by position.
    pub diagnoses: Vec<Diagnosis>,
    pub answers: Vec<Answer>,
    pub plots: Vec<Plot>,
    /// How many hidden checks were left out.
    pub hidden_remaining: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub heading: Heading,
    pub tolerance: Tolerance,
    pub show: bool,
    pub claims: Vec<Claim>,
    /// Smallest first.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub left: Formula,
    pub relation: Relation,
    /// Kept only if it calls the student's code; otherwise each case holds its value.
    pub right: Option<Formula>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Case {
    pub claim: usize,
    /// The symbols that the claim names.
    pub symbols: Symbols,
    pub expected: Option<Value>,
    /// Each known mistake that fails here, with its value unless it gave none.
    pub mistakes: Vec<(usize, Option<Value>)>,
    /// How it was drawn, for shrinking.
    pub draw: Option<crate::draw::Tape>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub heading: Heading,
    pub form: Form,
    /// Whether the expected values are zeros that give only the shape.
    pub sealed: bool,
    /// Several for a formula, one for a number or a choice, none for a manual answer.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plot {
    pub axes: Axes,
    pub optimised: bool,
    pub symbols: Symbols,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    pub style: Style,
    pub x: Vec<f64>,
    pub each: Option<String>,
    pub y: Ordinates,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ordinates {
    /// They don't depend on the student.
    Known(Vec<Value>),
    Formula(Formula),
}

impl Recording {
    /// The formulas that judging evaluates.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let claims = self.checks.iter().flat_map(|check| &check.claims);
        let series = self.plots.iter().flat_map(|plot| &plot.series).filter_map(|series| match &series.y {
            Ordinates::Formula(formula) => Some(formula),
            Ordinates::Known(_) => None,
        });
        claims.flat_map(Claim::formulas).chain(series)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("a recording holds only plain data");
        [HEADER, blake3::hash(&body).as_bytes(), &body].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        let damaged = "it is damaged";
        let rest = bytes.strip_prefix(HEADER).ok_or("it is not in the format of this version of grader")?;
        let (hash, body) = rest.split_first_chunk::<32>().ok_or(damaged)?;
        if blake3::hash(body) != *hash {
            return Err(damaged);
        }
        postcard::from_bytes(body).map_err(|_| damaged)
    }
}

impl Claim {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        std::iter::once(&self.left).chain(&self.right)
    }
}

impl Case {
    /// Orders cases by how hard they are to check by hand.
    pub fn weight(&self) -> (usize, usize, u64) {
        let numbers: Vec<f64> = self.symbols.iter().flat_map(|(_, value)| value.numbers()).collect();
        let fractions = numbers.iter().filter(|x| x.fract() != 0.0).count();
        let magnitude: f64 = numbers.iter().map(|x| x.abs()).sum();
        (numbers.len(), fractions, (magnitude * 100.0) as u64)
    }
}
