//! How values are written: briefly for people, and exactly for files.

use crate::Value;
use std::fmt;

/// Entries shown of one list before the rest is counted instead.
const SHOWN_ENTRIES: usize = 12;
/// Characters shown of one text.
const SHOWN_CHARACTERS: usize = 200;
/// Fractions past this denominator are no easier to check by hand than their decimals.
const LARGEST_DENOMINATOR: u32 = 250;
/// A decimal of this many digits is left as it is.
const SHORT_DIGITS: usize = 7;
/// How near a float must be to a short form for rounding alone to explain the gap.
const ROUNDING: f64 = 1e-12;

/// A number as one would write it by hand: `3.1`, `5/3`, or ten significant digits.
pub fn number(x: f64) -> String {
    written(x, true)
}

fn written(x: f64, may_be_fraction: bool) -> String {
    if x == 0.0 {
        return "0".into();
    }
    if !x.is_finite() {
        return x.to_string();
    }
    let rounded = |digits: usize| format!("{x:.*e}", digits - 1).parse().unwrap_or(x);
    let near = |y: f64| (x - y).abs() <= ROUNDING * x.abs();
    if !(1e-5..1e12).contains(&x.abs()) {
        return format!("{:e}", rounded(10));
    }
    if may_be_fraction && !near(rounded(SHORT_DIGITS)) && x.abs() < 1e4 {
        for denominator in (3..=LARGEST_DENOMINATOR).map(f64::from) {
            let numerator = (x * denominator).round();
            if near(numerator / denominator) {
                return format!("{numerator}/{denominator}");
            }
        }
    }
    rounded(10).to_string()
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Brief,
    /// As brief, but with no fractions.
    Decimal,
    Exact,
}

impl Value {
    /// The value as a formula that gives it back, to the last digit.
    pub fn exact(&self) -> String {
        self.write(Detail::Exact)
    }

    /// The value written for comparing with another: in fractions only if both have a short form.
    pub fn beside(&self, other: &Self) -> String {
        let is_long = |x: &f64| {
            let text = number(*x);
            !text.contains('/') && text.trim_start_matches(['-', '0', '.']).len() > SHORT_DIGITS + 1
        };
        let has_long = self.numbers().iter().chain(&other.numbers()).any(is_long);
        self.write(if has_long { Detail::Decimal } else { Detail::Brief })
    }

    fn write(&self, detail: Detail) -> String {
        let float = |x: &f64| match detail {
            Detail::Brief | Detail::Decimal => written(*x, detail == Detail::Brief),
            Detail::Exact => format!("{x:?}"),
        };
        let each = |items: &[Self]| join(items.iter().map(|item| item.write(detail)), detail);
        match self {
            Self::Bool(b) => b.to_string(),
            Self::Int(n) => n.to_string(),
            Self::Float(x) => float(x),
            Self::Text(text) if detail != Detail::Exact && text.chars().count() > SHOWN_CHARACTERS => {
                format!("{:?}…", text.chars().take(SHOWN_CHARACTERS).collect::<String>())
            }
            Self::Text(text) => format!("{text:?}"),
            Self::Vector(v) => format!("[{}]", join(v.as_slice().iter().map(float), detail)),
            Self::Matrix(m) => {
                let row = |i: usize| (0..m.ncols()).map(move |j| float(&m[(i, j)]));
                let rows = (0..m.nrows()).map(|i| format!("[{}]", join(row(i), detail)));
                format!("[{}]", join(rows, detail))
            }
            Self::List(items) => format!("[{}]", each(items)),
            Self::Tuple(items) => format!("({})", each(items)),
            Self::Option(None) => "None".into(),
            Self::Option(Some(inner)) => format!("Some({})", inner.write(detail)),
        }
    }
}

fn join(items: impl ExactSizeIterator<Item = String>, detail: Detail) -> String {
    let count = items.len();
    if detail == Detail::Exact || count <= SHOWN_ENTRIES {
        return items.collect::<Vec<_>>().join(", ");
    }
    let shown: Vec<String> = items.take(SHOWN_ENTRIES / 2).collect();
    format!("{}, … {} more", shown.join(", "), count - shown.len())
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(Detail::Brief))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_they_would_be_written_by_hand() {
        assert_eq!(number(5.0 / 3.0), "5/3");
        assert_eq!(number(3.1 + 4e-16), "3.1");
        assert_eq!(number(-0.0), "0");
        assert_eq!(number(1e-17), "1e-17");
        assert_eq!(number(f64::from(1.0f32 / 3.0)), "0.3333333433");
    }

    #[test]
    fn a_fraction_is_not_set_beside_a_long_decimal() {
        let third = Value::Float(1.0 / 3.0);
        assert_eq!(third.beside(&Value::Float(3.1)), "1/3");
        assert_eq!(third.beside(&Value::Float(0.1_f64.sqrt())), "0.3333333333");
    }

    #[test]
    fn a_long_vector_is_cut_short_unless_it_must_be_exact() {
        let long = Value::from(vec![0.5; 100]);
        assert!(long.to_string().ends_with("… 94 more]"));
        assert_eq!(long.exact().matches("0.5").count(), 100);
    }
}
