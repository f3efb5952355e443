//! The values that formulas, programs and checks exchange.

mod display;

pub use display::number;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

/// An argument or a result. `Display` is for people; [`Value::exact`] loses no digit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// Any integer type.
    Int(i64),
    /// Any float type.
    Float(f64),
    /// A string.
    Text(String),
    /// A column of floats: `DVector<f64>`, `Vec<f64>` or `&[f64]`.
    Vector(DVector<f64>),
    /// A `DMatrix<f64>`.
    Matrix(DMatrix<f64>),
    /// A `Vec` of anything but floats.
    List(Vec<Value>),
    /// A tuple.
    Tuple(Vec<Value>),
    /// An `Option`.
    Option(Option<Box<Value>>),
}

impl Value {
    /// The number in a scalar, or in a vector or matrix of one entry.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(n) => Some(*n as f64),
            Self::Float(x) => Some(*x),
            Self::Vector(v) if v.len() == 1 => Some(v[0]),
            Self::Matrix(m) if m.len() == 1 => Some(m[0]),
            _ => None,
        }
    }

    /// The number, if it is whole.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(n) => Some(*n),
            _ => {
                let x = self.as_number()?;
                (x.fract() == 0.0 && x.abs() < 2f64.powi(63)).then_some(x as i64)
            }
        }
    }

    /// The entries of a vector, a one-column matrix or a list of numbers.
    pub fn as_vector(&self) -> Option<DVector<f64>> {
        match self {
            Self::Vector(v) => Some(v.clone()),
            Self::Matrix(m) if m.ncols() == 1 => Some(m.column(0).into_owned()),
            Self::List(items) => {
                let scalar = |item: &Self| match item {
                    Self::Int(_) | Self::Float(_) => item.as_number(),
                    _ => None,
                };
                let entries: Option<Vec<f64>> = items.iter().map(scalar).collect();
                entries.map(DVector::from_vec)
            }
            _ => None,
        }
    }

    /// A matrix as it is, or a vector as one column.
    pub fn as_matrix(&self) -> Option<DMatrix<f64>> {
        match self {
            Self::Matrix(m) => Some(m.clone()),
            _ => self.as_vector().map(|v| DMatrix::from_column_slice(v.len(), 1, v.as_slice())),
        }
    }

    /// Every number inside, in order; a matrix goes column by column.
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Bool(_) | Self::Text(_) | Self::Option(None) => Vec::new(),
            Self::Int(n) => vec![*n as f64],
            Self::Float(x) => vec![*x],
            Self::Vector(v) => v.as_slice().to_vec(),
            Self::Matrix(m) => m.as_slice().to_vec(),
            Self::List(items) | Self::Tuple(items) => items.iter().flat_map(Self::numbers).collect(),
            Self::Option(Some(inner)) => inner.numbers(),
        }
    }

    /// The kind and size in words, such as "a 3×2 matrix".
    pub fn shape(&self) -> String {
        match self {
            Self::Bool(_) => "a truth value".into(),
            Self::Int(_) | Self::Float(_) => "a number".into(),
            Self::Text(_) => "a text".into(),
            Self::Vector(v) => format!("a vector of length {}", v.len()),
            Self::Matrix(m) => format!("a {}×{} matrix", m.nrows(), m.ncols()),
            Self::List(items) => format!("a list of length {}", items.len()),
            Self::Tuple(items) => format!("a tuple of {}", items.len()),
            Self::Option(_) => "an optional value".into(),
        }
    }
}

impl From<Vec<f64>> for Value {
    fn from(entries: Vec<f64>) -> Self {
        Self::Vector(DVector::from_vec(entries))
    }
}
