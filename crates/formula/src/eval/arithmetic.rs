//! The operators, and which shapes each one accepts.

use super::{Budget, Operand, Reasoned, linear, shapes};
use crate::tree::{Dialect, Operator, Relation, TwoVectors};
use grader_value::Value;
use nalgebra::DMatrix;

/// The highest power of a matrix.
const HIGHEST_POWER: u64 = 1_000;

pub fn scalar(value: &Value) -> Option<f64> {
    value.as_number().filter(|_| matches!(value, Value::Int(_) | Value::Float(_)))
}

/// A number as 1×1, a vector as one column.
pub fn grid(value: &Value) -> Reasoned<DMatrix<f64>> {
    let grid = scalar(value).map(|x| DMatrix::from_element(1, 1, x)).or_else(|| value.as_matrix());
    grid.ok_or_else(|| format!("this needs numbers, and gets {}", value.shape()))
}

/// `grid` as the same kind of value as `model`.
pub fn like(model: &Value, grid: DMatrix<f64>) -> Value {
    match model {
        Value::Int(_) | Value::Float(_) if grid.len() == 1 => Value::Float(grid[0]),
        Value::Vector(_) | Value::List(_) if grid.ncols() == 1 => Value::Vector(grid.column(0).into()),
        _ => Value::Matrix(grid),
    }
}

pub fn map(value: &Value, change: impl Fn(f64) -> f64) -> Reasoned<Value> {
    Ok(like(value, grid(value)?.map(change)))
}

pub fn negative(operand: Operand) -> Reasoned<Operand> {
    Ok(match operand {
        Operand::Identity(scale) => Operand::Identity(-scale),
        Operand::Value(Value::Int(n)) if n != i64::MIN => Operand::Value(Value::Int(-n)),
        Operand::Value(value) => Operand::Value(map(&value, |x| -x)?),
    })
}

pub fn apply(operator: Operator, left: Operand, right: Operand, budget: &mut Budget) -> Reasoned<Operand> {
    use Operand::{Identity, Value as Sized};
    use Operator::{Add, Divide, Multiply, MultiplyEntries, Power, Subtract};
    let is_product = matches!(operator, Multiply(_) | MultiplyEntries);
    let (left, right) = match (left, right) {
        (Sized(left), Sized(right)) => (left, right),
        (Identity(a), Identity(b)) if is_product || matches!(operator, Add | Subtract) => {
            return Ok(Identity(on_floats(operator, a, b)));
        }
        (Identity(scale), Sized(value)) | (Sized(value), Identity(scale)) if is_product && scalar(&value).is_some() => {
            return Ok(Identity(scale * grid(&value)?[0]));
        }
        (Identity(scale), Sized(value)) if matches!(operator, Divide | Power) && scalar(&value).is_some() => {
            return Ok(Identity(on_floats(operator, scale, grid(&value)?[0])));
        }
        (Identity(scale), Sized(value)) | (Sized(value), Identity(scale)) if matches!(operator, Multiply(_)) => {
            (Value::Float(scale), value)
        }
        (Identity(scale), Sized(value)) => (identity_like(&value, scale)?, value),
        (Sized(value), Identity(scale)) => (value.clone(), identity_like(&value, scale)?),
        (Identity(_), Identity(_)) => return Err("nothing here gives `I` a size".into()),
    };
    on_values(operator, &left, &right, budget).map(Sized)
}

fn identity_like(value: &Value, scale: f64) -> Reasoned<Value> {
    match value {
        Value::Matrix(m) if m.is_square() => {
            Ok(Value::Matrix(DMatrix::from_diagonal_element(m.nrows(), m.ncols(), scale)))
        }
        _ => Err(format!("`I` is a square matrix, and does not fit {}", value.shape())),
    }
}

fn on_floats(operator: Operator, a: f64, b: f64) -> f64 {
    match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Divide | Operator::DivideEntries => a / b,
        Operator::Power | Operator::PowerOfEntries => a.powf(b),
        _ => a * b,
    }
}

/// Whole numbers stay whole, so that they can be sizes and `usize` arguments.
fn on_integers(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply(_) | Operator::MultiplyEntries => a.checked_mul(b),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        _ => None,
    }
}

pub fn on_values(operator: Operator, left: &Value, right: &Value, budget: &mut Budget) -> Reasoned<Value> {
    if let (Value::Int(a), Value::Int(b)) = (left, right)
        && let Some(whole) = on_integers(operator, *a, *b)
    {
        return Ok(Value::Int(whole));
    }
    let is_matrix = |value: &Value| matches!(value, Value::Matrix(m) if m.nrows() > 1 && m.ncols() > 1);
    let is_offset = (is_matrix(left) && scalar(right).is_some()) || (is_matrix(right) && scalar(left).is_some());
    match operator {
        Operator::Index => shapes::index(left, right),
        Operator::Compare(relation) => compare(relation, left, right).map(Value::Bool),
        Operator::Multiply(two_vectors) => multiply(left, right, two_vectors, budget),
        Operator::Add | Operator::Subtract if is_offset && budget.dialect == Dialect::Answer => {
            Err("a number cannot be added to a matrix; is an identity matrix missing?".into())
        }
        Operator::Divide if is_matrix(right) => {
            Err("nothing can be divided by a matrix; multiply by its inverse, on the side where it belongs".into())
        }
        Operator::Power if is_matrix(right) => Err("a power cannot be a matrix".into()),
        Operator::Power if is_matrix(left) => matrix_power(&grid(left)?, right, budget).map(Value::Matrix),
        _ => {
            let result = entrywise(left, right, budget, |a, b| on_floats(operator, a, b))?;
            let overflows = scalar(&result).is_some_and(f64::is_infinite) && scalar(left).is_some_and(f64::is_normal);
            if operator == Operator::Power && overflows {
                return Err("this power is too large to work out".into());
            }
            Ok(result)
        }
    }
}

/// Pairs the entries of equal shapes. A number pairs with every entry.
pub fn entrywise(
    left: &Value,
    right: &Value,
    budget: &mut Budget,
    combine: impl Fn(f64, f64) -> f64,
) -> Reasoned<Value> {
    let (a, b) = (grid(left)?, grid(right)?);
    budget.spend(&[a.len().max(b.len())])?;
    match (scalar(left), scalar(right)) {
        (_, Some(y)) => Ok(like(left, a.map(|x| combine(x, y)))),
        (Some(x), _) => Ok(like(right, b.map(|y| combine(x, y)))),
        _ if a.shape() == b.shape() => Ok(like(left, a.zip_map(&b, combine))),
        _ => Err(format!("the shapes differ: the left is {}, and the right is {}", left.shape(), right.shape())),
    }
}

fn multiply(left: &Value, right: &Value, two_vectors: TwoVectors, budget: &mut Budget) -> Reasoned<Value> {
    if scalar(left).or(scalar(right)).is_some() {
        return entrywise(left, right, budget, |a, b| a * b);
    }
    let (a, b) = (grid(left)?, grid(right)?);
    let is_vector = |value: &Value| !matches!(value, Value::Matrix(_));
    match (is_vector(left), is_vector(right), two_vectors) {
        (true, true, TwoVectors::Entrywise) => entrywise(left, right, budget, |a, b| a * b),
        (true, true, TwoVectors::Inner) => {
            Ok(Value::Float(grid(&entrywise(left, right, budget, |a, b| a * b)?)?.sum()))
        }
        _ if a.ncols() == b.nrows() => {
            let product = linear::product(&a, &b, budget)?;
            // θᵀθ is a number. In a spec it stays a vector, since so does Xθ for an X of one row.
            let is_number = product.len() == 1 && budget.dialect == Dialect::Answer;
            Ok(if is_number { Value::Float(product[0]) } else { like(right, product) })
        }
        // In numpy a vector is a row when it stands on the left.
        (true, false, TwoVectors::Inner) if a.nrows() == b.nrows() => {
            Ok(like(left, linear::product(&b.transpose(), &a, budget)?))
        }
        _ if a.len() == 1 => map(right, |x| a[0] * x),
        _ if b.len() == 1 => map(left, |x| x * b[0]),
        (true, true, _) => {
            Err("two vectors cannot be multiplied as they stand; transpose one, or write `.*` to go entry by entry"
                .into())
        }
        _ => Err(format!(
            "{} cannot multiply {}: the inner sizes, {} and {}, differ",
            left.shape(),
            right.shape(),
            a.ncols(),
            b.nrows()
        )),
    }
}

fn matrix_power(base: &DMatrix<f64>, exponent: &Value, budget: &mut Budget) -> Reasoned<DMatrix<f64>> {
    let exponent = exponent.as_int().filter(|n| n.unsigned_abs() <= HIGHEST_POWER);
    let exponent = exponent.ok_or(format!("a matrix's power must be a whole number, up to {HIGHEST_POWER}"))?;
    let base = if exponent < 0 { linear::inverse(base, budget)? } else { base.clone() };
    if !base.is_square() {
        return Err(format!("only a square matrix has powers, and this is {}×{}", base.nrows(), base.ncols()));
    }
    let identity = DMatrix::identity(base.nrows(), base.ncols());
    (0..exponent.abs()).try_fold(identity, |power, _| linear::product(&power, &base, budget))
}

/// Exact, and true when it holds of every pair of entries.
fn compare(relation: Relation, left: &Value, right: &Value) -> Reasoned<bool> {
    let holds = match relation {
        Relation::NotEqual => return compare(Relation::Equal, left, right).map(|equal| !equal),
        Relation::Equal => f64::eq,
        Relation::Less => f64::lt,
        Relation::AtMost => f64::le,
        Relation::Greater => f64::gt,
        Relation::AtLeast => f64::ge,
    };
    match (grid(left), grid(right)) {
        (Ok(a), Ok(b)) if a.shape() == b.shape() => Ok(a.iter().zip(&b).all(|(a, b)| holds(a, b))),
        (Ok(a), Ok(b)) if scalar(right).is_some() => Ok(a.iter().all(|a| holds(a, &b[0]))),
        (Ok(a), Ok(b)) if scalar(left).is_some() => Ok(b.iter().all(|b| holds(&a[0], b))),
        _ if relation != Relation::Equal => {
            Err(format!("{} cannot be ordered against {}", left.shape(), right.shape()))
        }
        _ => match (left, right) {
            (Value::Tuple(a), Value::Tuple(b)) | (Value::List(a), Value::List(b)) => {
                Ok(a.len() == b.len() && a.iter().zip(b).all(|(a, b)| compare(relation, a, b) == Ok(true)))
            }
            _ => Ok(left == right),
        },
    }
}
