//! What can be seen in wrong values when no known mistake fits.

use crate::compare::{self, map_numbers};
use grader_course::Tolerance;
use grader_value::{Value, number};

/// Loose, because these are remarks and never verdicts.
const CLOSE: Tolerance = Tolerance { relative: 1e-7, absolute: 1e-9 };
/// Any one number is a multiple of another, so a ratio or offset must recur on this many.
const RECURRENCES: usize = 3;
/// From this many right digits on, the method is right and the precision is not.
const MANY_DIGITS: f64 = 3.0;

/// A remark that holds of every pair of a wrong value and the expected one.
pub fn observe(wrong: &[(&Value, &Value)]) -> Option<String> {
    let &(got, expected) = wrong.first()?;
    let always = |change: &dyn Fn(&Value) -> Option<Value>| {
        wrong.iter().all(|(got, expected)| change(expected).is_some_and(|changed| compare::same(got, &changed, CLOSE)))
    };
    if got.numbers().iter().any(|x| x.is_nan()) {
        return Some(
            "It holds NaN, which comes from 0/0, ∞ − ∞, or the root or logarithm of a negative number.".into(),
        );
    }
    if got.numbers().iter().any(|x| x.is_infinite()) {
        return Some("It is infinite, which comes from a division by zero or an overflow.".into());
    }
    if always(&transposed) {
        return Some("It is the transpose of the expected matrix.".into());
    }
    if !compare::same_shape(got, expected) {
        return Some(shape_remark(got, expected));
    }
    if always(&|expected| Some(map_numbers(expected, &|x| -x))) {
        return Some("It is the negative of the expected value.".into());
    }
    if always(&reversed) {
        return Some("It holds the expected entries in reverse order.".into());
    }
    let pairs: Vec<(f64, f64)> =
        wrong.iter().flat_map(|(got, expected)| got.numbers().into_iter().zip(expected.numbers())).collect();
    if pairs.iter().all(|(got, _)| *got == 0.0) {
        return (pairs.len() >= RECURRENCES).then(|| "It is zero in every case that fails.".into());
    }
    if let Some(digits) = right_digits(wrong) {
        return Some(format!(
            "It is right to only {digits} digits. Look for `f32`, rounding, a small constant added, or an iteration stopped early."
        ));
    }
    let mut distinct: Vec<f64> = pairs.iter().map(|(_, expected)| *expected).filter(|x| *x != 0.0).collect();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let &(got, expected) =
        pairs.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).filter(|_| distinct.len() >= RECURRENCES)?;
    if always(&|value| Some(map_numbers(value, &|x| x * got / expected))) {
        return Some(format!("It is {} times the expected value, in every case that fails.", number(got / expected)));
    }
    let side = if got > expected { "more" } else { "less" };
    always(&|value| Some(map_numbers(value, &|x| x + got - expected)))
        .then(|| format!("It is {} {side} than expected, in every case that fails.", number((got - expected).abs())))
}

fn transposed(value: &Value) -> Option<Value> {
    match value {
        Value::Matrix(matrix) => Some(Value::Matrix(matrix.transpose())),
        _ => None,
    }
}

fn reversed(value: &Value) -> Option<Value> {
    match value {
        Value::Tuple(items) => Some(Value::Tuple(items.iter().rev().cloned().collect())),
        Value::Matrix(matrix) => {
            let columns: Vec<usize> = (0..matrix.ncols()).rev().collect();
            Some(Value::Matrix(matrix.select_columns(&columns)))
        }
        _ => Some(Value::List(compare::items(value)?.into_iter().rev().collect())),
    }
}

fn shape_remark(got: &Value, expected: &Value) -> String {
    let size = |value: &Value| match value {
        Value::Matrix(matrix) => Some((matrix.nrows() as i64, matrix.ncols() as i64)),
        _ => compare::items(value).map(|items| (items.len() as i64, 1)),
    };
    let entry = if matches!(expected, Value::Matrix(_)) { "row" } else { "entry" };
    match size(got).zip(size(expected)).map(|(got, expected)| (got.0 - expected.0, got.1 - expected.1)) {
        Some((-1, 0)) => format!("It is one {entry} short."),
        Some((1, 0)) => format!("It has one {entry} too many."),
        Some((0, -1)) => "It is one column short.".into(),
        Some((0, 1)) => "It has one column too many.".into(),
        _ if got.shape() == expected.shape() => "Its parts don't have the expected lengths.".into(),
        _ => format!("It is {}, where {} is expected.", got.shape(), expected.shape()),
    }
}

/// How many digits the worst value has right, if that is many.
fn right_digits(wrong: &[(&Value, &Value)]) -> Option<f64> {
    let mut worst = 0.0_f64;
    for (got, expected) in wrong {
        if !compare::same_shape(got, expected) || matches!(expected, Value::Int(_)) {
            return None;
        }
        let (got, expected) = (got.numbers(), expected.numbers());
        let scale = expected.iter().fold(0.0, |scale, x| x.abs().max(scale));
        let errors = got
            .iter()
            .zip(&expected)
            .map(|(got, expected)| (got - expected).abs() / if scale == 0.0 { 1.0 } else { scale });
        worst = errors.map(|error| if error.is_nan() { f64::INFINITY } else { error }).fold(worst, f64::max);
    }
    Some((-worst.log10()).floor()).filter(|digits| (MANY_DIGITS..16.0).contains(digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn remark(got: &str, expected: &str) -> Option<String> {
        observe(&[(&grader_formula::literal(got).unwrap(), &grader_formula::literal(expected).unwrap())])
    }

    #[test]
    fn each_plain_relation_is_seen() {
        for (got, expected, words) in [
            ("[-1.0, -2.0, -4.0]", "[1.0, 2.0, 4.0]", "negative"),
            ("[2.0, 4.0, 8.0]", "[1.0, 2.0, 4.0]", "2 times"),
            ("[2.0, 3.0, 5.0]", "[1.0, 2.0, 4.0]", "1 more"),
            ("[4.0, 2.0, 1.0]", "[1.0, 2.0, 4.0]", "reverse"),
            ("[1.0, 2.0]", "[1.0, 2.0, 4.0]", "one entry short"),
            ("[[1.0, 3.0], [2.0, 4.0]]", "[[1.0, 2.0], [3.0, 4.0]]", "transpose"),
            ("1.0000005", "1.0", "only 6 digits"),
        ] {
            assert!(remark(got, expected).is_some_and(|remark| remark.contains(words)), "{words}");
        }
    }

    #[test]
    fn one_number_is_not_called_a_multiple_of_another() {
        assert_eq!(remark("6.0", "3.0"), None);
    }
}
