//! When two values count as the same.

use grader_course::Tolerance;
use grader_formula::Relation;
use grader_value::Value;

/// Whether `got` stands in this relation to `expected`. NaN stands in none.
pub fn holds(got: &Value, relation: Relation, expected: &Value, tolerance: Tolerance) -> bool {
    pairwise(got, expected, &mut |got, expected| match (got, expected) {
        (Leaf::Other(got), Leaf::Other(expected)) => got == expected,
        (Leaf::Numbers(got), Leaf::Numbers(expected)) => within(got, relation, expected, tolerance),
        _ => false,
    })
}

/// Whether two wrong values are the same one. Here NaN is the same as NaN.
pub fn same(one: &Value, other: &Value, tolerance: Tolerance) -> bool {
    pairwise(one, other, &mut |one, other| match (one, other) {
        (Leaf::Other(one), Leaf::Other(other)) => one == other,
        (Leaf::Numbers(one), Leaf::Numbers(other)) => {
            let allowed = allowance(other, tolerance);
            one.iter().zip(other).all(|(a, b)| a == b || (a.is_nan() && b.is_nan()) || (a - b).abs() <= allowed)
        }
        _ => false,
    })
}

/// Whether the two have the same lengths and nesting.
pub fn same_shape(one: &Value, other: &Value) -> bool {
    pairwise(one, other, &mut |one, other| {
        matches!((one, other), (Leaf::Numbers(_), Leaf::Numbers(_)) | (Leaf::Other(_), Leaf::Other(_)))
    })
}

/// A value of the same shape, with `change` applied to each number.
pub fn map_numbers(value: &Value, change: &impl Fn(f64) -> f64) -> Value {
    let each = |items: &[Value]| items.iter().map(|item| map_numbers(item, change)).collect();
    match value {
        Value::Int(n) => {
            let changed = Value::Float(change(*n as f64));
            changed.as_int().map_or(changed, Value::Int)
        }
        Value::Float(x) => Value::Float(change(*x)),
        Value::Vector(v) => Value::Vector(v.map(change)),
        Value::Matrix(m) => Value::Matrix(m.map(change)),
        Value::List(items) => Value::List(each(items)),
        Value::Tuple(items) => Value::Tuple(each(items)),
        Value::Option(Some(inner)) => Value::Option(Some(Box::new(map_numbers(inner, change)))),
        Value::Bool(_) | Value::Text(_) | Value::Option(None) => value.clone(),
    }
}

/// The entries of a vector or list, or the rows of a matrix.
pub fn items(value: &Value) -> Option<Vec<Value>> {
    match value {
        Value::Vector(v) => Some(v.iter().copied().map(Value::Float).collect()),
        Value::Matrix(m) => Some(m.row_iter().map(|row| Value::Vector(row.transpose())).collect()),
        Value::List(items) => Some(items.clone()),
        _ => None,
    }
}

/// A part of a value that is compared as one, and so shares one scale.
#[derive(Clone, Copy)]
enum Leaf<'a> {
    Numbers(&'a [f64]),
    Other(&'a Value),
}

/// Whether the shapes agree and `agree` holds of each pair of leaves.
///
/// A formula cannot tell a list of numbers from a vector, or a vector from a column, so neither does this.
fn pairwise(one: &Value, other: &Value, agree: &mut impl FnMut(Leaf, Leaf) -> bool) -> bool {
    use Value::{Bool, Matrix, Option, Text, Tuple};
    let mut all = |a: &[Value], b: &[Value]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| pairwise(a, b, agree));
    match (one, other) {
        (Tuple(a), Tuple(b)) | (Value::List(a), Value::List(b)) => all(a, b),
        (Option(Some(a)), Option(Some(b))) => pairwise(a, b, agree),
        (Bool(_), Bool(_)) | (Text(_), Text(_)) | (Option(_), Option(_)) => agree(Leaf::Other(one), Leaf::Other(other)),
        (Matrix(a), Matrix(b)) => {
            a.shape() == b.shape() && agree(Leaf::Numbers(a.as_slice()), Leaf::Numbers(b.as_slice()))
        }
        // Whole numbers are exact, so two that differ are set further apart than any tolerance.
        (Value::Int(a), Value::Int(b)) => {
            agree(Leaf::Numbers(&[f64::from(a.cmp(b) as i8) * f64::MAX]), Leaf::Numbers(&[0.0]))
        }
        _ => {
            if let (Some(a), Some(b)) = (one.as_number(), other.as_number()) {
                agree(Leaf::Numbers(&[a]), Leaf::Numbers(&[b]))
            } else if let (Some(a), Some(b)) = (one.as_vector(), other.as_vector()) {
                a.len() == b.len() && agree(Leaf::Numbers(a.as_slice()), Leaf::Numbers(b.as_slice()))
            } else {
                items(one).zip(items(other)).is_some_and(|(a, b)| all(&a, &b))
            }
        }
    }
}

fn allowance(expected: &[f64], tolerance: Tolerance) -> f64 {
    let scale = expected.iter().filter(|x| x.is_finite()).fold(0.0, |scale, x| x.abs().max(scale));
    tolerance.absolute + tolerance.relative * scale
}

fn within(got: &[f64], relation: Relation, expected: &[f64], tolerance: Tolerance) -> bool {
    let allowed = allowance(expected, tolerance);
    got.iter().zip(expected).all(|(got, expected)| match relation {
        Relation::AtMost => got.is_finite() && got - expected <= allowed,
        Relation::AtLeast => got.is_finite() && expected - got <= allowed,
        _ => (got - expected).abs() <= allowed,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use grader_formula::literal;

    fn equal(got: &Value, expected: &str) -> bool {
        holds(got, Relation::Equal, &literal(expected).unwrap(), Tolerance::default())
    }

    #[test]
    fn rounding_passes_and_single_precision_does_not() {
        assert!(equal(&Value::Float(1e-17), "0.0"));
        assert!(equal(&Value::Float(-0.0), "0"));
        assert!(equal(&vec![1e-7, 1e6].into(), "[0.0, 1000000.0]"));
        assert!(!equal(&Value::Float(f64::from(1.0f32 / 3.0)), "0.3333333333333333"));
        assert!(!equal(&Value::Float(-5.5), "5.5"));
    }

    #[test]
    fn nothing_that_is_not_finite_passes() {
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            for relation in [Relation::Equal, Relation::AtMost, Relation::AtLeast] {
                assert!(!holds(&vec![1.0, bad].into(), relation, &vec![1.0, 2.0].into(), Tolerance::default()));
            }
        }
    }

    #[test]
    fn shapes_must_agree() {
        assert!(!equal(&vec![1.0].into(), "[1.0, 1.0]"));
        assert!(!equal(&Vec::new().into(), "0"));
        assert!(!equal(&literal("[[1.0, 2.0]]").unwrap(), "[[1.0], [2.0]]"));
        let folds = Value::List(vec![Value::List(vec![Value::Int(0)]), Value::List(vec![Value::Int(1)])]);
        assert!(equal(&folds, "[[0], [1]]"));
    }

    #[test]
    fn large_integers_are_exact_and_tuple_entries_have_their_own_scale() {
        let loose = Tolerance { relative: 0.0, absolute: 5.0 };
        assert!(!holds(&Value::Int(1), Relation::Equal, &Value::Int(2), loose));
        assert!(!equal(&Value::Int(10_000_000_001), "10000000000"));
        assert!(!equal(&Value::Tuple(vec![Value::Float(1e9), Value::Float(1.0)]), "(1e9, 2.0)"));
    }
}
