//! Reads one number, with either decimal mark.

/// What a cell is worth if the decimal mark is a point, and if it is a comma.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// The same either way: `12`.
    Plain(f64),
    /// Only a number with a decimal point: `1.5`, `1,234.5`.
    Point(f64),
    /// Only a number with a decimal comma: `1,5`, `1.234,5`.
    Comma(f64),
    /// A different number each way: `1.234`, `1,234`.
    Either { point: f64, comma: f64 },
}

impl Reading {
    pub fn of(cell: &str) -> Option<Self> {
        let cell = cell.trim();
        // Most cells are as a program wrote them, and need no second look.
        if let Some(value) = finite(cell) {
            match cell.bytes().rev().position(|byte| byte == b'.') {
                None => return Some(Self::Plain(value)),
                Some(3) => {}
                Some(_) => return Some(Self::Point(value)),
            }
        }
        match (with_mark(cell, '.', ','), with_mark(cell, ',', '.')) {
            (Some(point), Some(comma)) if point == comma => Some(Self::Plain(point)),
            (Some(point), Some(comma)) => Some(Self::Either { point, comma }),
            (point, comma) => point.map(Self::Point).or(comma.map(Self::Comma)),
        }
    }
}

/// The number in a cell that stands alone, such as a mark. One point or comma is decimal, so
/// `7,5` is 7.5 and `1,250` is 1.25.
pub fn number(cell: &str) -> Option<f64> {
    Some(match Reading::of(cell)? {
        Reading::Plain(value) | Reading::Point(value) | Reading::Comma(value) => value,
        Reading::Either { point, .. } if cell.contains('.') => point,
        Reading::Either { comma, .. } => comma,
    })
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

fn with_mark(cell: &str, decimal: char, thousands: char) -> Option<f64> {
    let (sign, digits) = match cell.strip_prefix(['-', '−']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, cell.strip_prefix('+').unwrap_or(cell)),
    };
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let parts = |c: char| c == thousands || c.is_whitespace() || c == '\'' || c == '’';
    let mut groups = whole.split(parts);
    let mut text = groups.next()?.to_owned();
    let may_lead = (1..=3).contains(&text.len()) && !text.starts_with('0');
    for group in groups {
        if !may_lead || group.len() != 3 || !group.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        text.push_str(group);
    }
    if digits.contains(decimal) {
        text.push('.');
        text.push_str(fraction);
    }
    finite(&text).filter(|_| !text.starts_with(['-', '+'])).map(|value| sign * value)
}

#[cfg(test)]
mod tests {
    use super::Reading::{self, Comma, Either, Plain, Point};

    #[test]
    fn a_cell_shows_which_decimal_mark_it_has() {
        let either = |point, comma| Either { point, comma };
        for (cell, reading) in [
            (" 12 ", Plain(12.0)),
            ("1\u{a0}234", Plain(1234.0)),
            ("-1.5e3", Point(-1500.0)),
            ("0.125", Point(0.125)),
            ("1234.567", Point(1234.567)),
            ("1,234,567", Point(1234567.0)),
            ("1'234.5", Point(1234.5)),
            ("−1,5", Comma(-1.5)),
            ("1,5E-03", Comma(0.0015)),
            ("1.234,5", Comma(1234.5)),
            ("1.250", either(1.25, 1250.0)),
            ("-1,250", either(-1250.0, -1.25)),
        ] {
            assert_eq!(Reading::of(cell), Some(reading), "{cell}");
        }
    }

    #[test]
    fn text_dates_and_infinities_are_not_numbers() {
        for cell in ["", "-", "NaN", "inf", "1e999", "1.2.2024", "1,2,3", "--1", "1 2", "5%", "#N/A"] {
            assert_eq!(Reading::of(cell), None, "{cell}");
        }
    }

    #[test]
    fn a_lone_mark_in_a_lone_cell_is_decimal() {
        assert_eq!(super::number("1,250"), Some(1.25));
        assert_eq!(super::number("1.250"), Some(1.25));
    }
}
