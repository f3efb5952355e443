//! A typed number or vector, and when its rounding makes it right.

use crate::Vocabulary;
use crate::error::{Error, Result};
use crate::eval::{Empty, evaluate};
use crate::parse::{Sides, Source, trim};
use crate::read::{Kind, Token, between, outside_brackets, plain, rewrite, tokens, untangle};
use crate::tree::{Dialect, Expr, Node, Numeral, Operator};
use grader_value::Value;

/// A rounded decimal needs this many significant digits.
const FEWEST_DIGITS: usize = 3;
/// The relative gap that floating-point working leaves in an exact answer.
const EXACT: f64 = 1e-11;
/// What floating-point working leaves of an exact zero.
const ZERO: f64 = 1e-14;

/// A number, vector or matrix as a student typed it.
#[derive(Clone, Debug)]
pub struct TypedNumber {
    /// The likeliest first. `1,667` is a decimal or a pair, and only the question tells which.
    readings: Vec<Reading>,
}

#[derive(Clone, Debug)]
struct Reading {
    value: Value,
    /// For each entry, row by row, the decimal that it was typed as.
    decimals: Vec<Option<Numeral>>,
}

/// Reads `5/3`, `1 2/3`, `\frac{5}{3}`, `1.667`, `[77, 17]/38` and their like.
pub fn typed_number(text: &str) -> Result<TypedNumber> {
    let mut all = tokens(text, Dialect::Answer)?;
    all.iter_mut().for_each(respell);
    all.truncate(all.iter().position(|token| token.is_any(&["because", "since"])).unwrap_or(all.len()));
    let all = with_plain_fractions(&all);
    let all = without_remark(text, trim(&all));
    let (mut readings, mut first_error) = (Vec::new(), None);
    for tokens in [with_comma_in_numbers(all, text, "."), with_comma_in_numbers(all, text, ""), Some(all.to_vec())]
        .into_iter()
        .flatten()
    {
        for is_mixed in [true, false] {
            match read(text, &tokens, is_mixed) {
                Ok(reading) => readings.push(reading),
                Err(error) => drop(first_error.get_or_insert(error)),
            }
        }
    }
    match first_error {
        Some(error) if readings.is_empty() => Err(error),
        _ => Ok(TypedNumber { readings }),
    }
}

/// Among plain numbers, angle brackets hold a vector, and a small number may be a word.
fn respell(token: &mut Token) {
    const WORDS: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    if let Some(value) = WORDS.iter().position(|word| word.eq_ignore_ascii_case(token.text())) {
        token.kind = Kind::Number(Numeral::whole(value as u8));
    } else if token.is_any(&["<", "⟨", ">", "⟩"]) {
        token.kind = Kind::Mark(if token.is_any(&["<", "⟨"]) { "[" } else { "]" });
    }
}

/// `⁵⁄₃`, which is read as `^{5}/_{3}`, becomes `5/3`.
fn with_plain_fractions(tokens: &[Token]) -> Vec<Token> {
    const RAISED_OVER_LOWERED: [&str; 9] = ["^", "{", "", "}", "/", "_", "{", "", "}"];
    rewrite(tokens, |rest, out| {
        let run =
            rest.get(..RAISED_OVER_LOWERED.len()).filter(|run| run.iter().map(Token::text).eq(RAISED_OVER_LOWERED))?;
        out.extend([2, 4, 7].map(|at| run[at].clone()));
        Some(run.len())
    })
}

impl TypedNumber {
    /// The value, by the likeliest reading.
    pub fn value(&self) -> Value {
        self.readings[0].value.clone()
    }

    /// The value, by the likeliest reading that has the shape of `expected`.
    pub fn value_like(&self, expected: &Value) -> Value {
        let fitting = self.readings.iter().find(|reading| rows(&reading.value).0 == rows(expected).0);
        fitting.unwrap_or(&self.readings[0]).value.clone()
    }

    /// Whether each entry is exact, or a decimal correctly rounded to three or more digits.
    pub fn matches(&self, expected: &Value) -> bool {
        self.readings.iter().any(|reading| reading.rounds(expected, FEWEST_DIGITS))
    }

    /// Whether it has a decimal that looks rounded: too long to be plainly exact, and too short to pass for exact.
    pub fn may_be_rounded(&self) -> bool {
        let is_doubtful = |decimal: &Numeral| !decimal.is_whole && (FEWEST_DIGITS..13).contains(&decimal.digits);
        self.readings[0].decimals.iter().flatten().any(is_doubtful)
    }

    /// Whether it would match, but for decimals that are rounded too far.
    pub fn too_few_digits(&self, expected: &Value) -> bool {
        !self.matches(expected) && self.readings.iter().any(|reading| reading.rounds(expected, 1))
    }
}

/// The shape, and the entries row by row. One row is the same as one column.
fn rows(value: &Value) -> ((usize, usize), Vec<f64>) {
    match value {
        Value::Matrix(m) if m.nrows() > 1 && m.ncols() > 1 => (m.shape(), m.transpose().as_slice().to_vec()),
        _ => ((value.numbers().len(), 1), value.numbers()),
    }
}

impl Reading {
    fn rounds(&self, expected: &Value, fewest_digits: usize) -> bool {
        let ((shape, got), (expected_shape, expected)) = (rows(&self.value), rows(expected));
        let entry = |at: usize| {
            let (got, expected) = (got[at], expected[at]);
            let gap = (got - expected).abs();
            let is_exact = gap <= EXACT * expected.abs() || ((got == 0.0 || expected == 0.0) && gap <= ZERO);
            // A whole number such as 2 is an answer of its own, and not 5/3 with too few digits.
            let counts =
                |decimal: &Numeral| decimal.digits >= if decimal.is_whole { FEWEST_DIGITS } else { fewest_digits };
            is_exact
                || self
                    .decimals
                    .get(at)
                    .copied()
                    .flatten()
                    .filter(counts)
                    .is_some_and(|decimal| is_rounding(got, decimal, expected))
        };
        shape == expected_shape && (0..got.len()).all(entry)
    }
}

/// A tie may be rounded either way.
fn is_rounding(got: f64, decimal: Numeral, expected: f64) -> bool {
    let magnitude = (got.abs() * (1.0 + EXACT)).log10().floor();
    let last_place = 10f64.powf(magnitude + 1.0 - decimal.digits as f64);
    let is_cut_short = decimal.is_cut && (0.0..last_place).contains(&((expected - got) * got.signum()));
    is_cut_short || (got - expected).abs() <= last_place / 2.0 + EXACT * expected.abs()
}

/// Drops brackets at the end that hold words, as in `5/3 (mean absolute error)`. Of one value in two forms, as in
/// `5/3 (≈ 1.67)`, it keeps the more exact.
fn without_remark<'a>(text: &str, tokens: &'a [Token]) -> &'a [Token] {
    let Some(open) = tokens.iter().rposition(|token| token.is("(")) else {
        return tokens;
    };
    let (main @ [.., last], [bracket, remark @ .., close]) = tokens.split_at(open) else {
        return tokens;
    };
    if last.touches(bracket) || !close.is(")") {
        return tokens;
    }
    let is_prose = |token: &Token| {
        token.is_any(&[",", "-"])
            || (token.number().is_some() && text[token.span.clone()].starts_with(char::is_alphabetic))
            || token
                .word()
                .is_some_and(|word| Vocabulary::default().meaning(word, Dialect::Spec).is_none() || word == "mean")
    };
    match (chain(text, main, true), chain(text, remark, true)) {
        _ if remark.iter().all(is_prose) => main,
        (Ok(first), Ok(second)) if second.rounds(&first.value, 1) => main,
        (Ok(first), Ok(second)) if first.rounds(&second.value, 1) => remark,
        _ => tokens,
    }
}

/// Reads each `1,667` with `replacement` for its comma, if the text has any.
fn with_comma_in_numbers(typed: &[Token], text: &str, replacement: &str) -> Option<Vec<Token>> {
    let mut out: Vec<Token> = Vec::new();
    let is_digits = |token: &Token| token.number().is_some_and(|numeral| numeral.is_whole);
    for token in typed {
        if let [.., whole, comma] = &out[..]
            && is_digits(whole)
            && comma.is(",")
            && is_digits(token)
            && whole.touches(comma)
            && comma.touches(token)
        {
            let (span, digits) = (whole.span.start..token.span.end, &text[token.span.clone()]);
            if replacement.is_empty() && (digits.len() != 3 || whole.is_number(0.0)) {
                return None;
            }
            let [joined] =
                tokens(&text[span.clone()].replace(',', replacement), Dialect::Answer).ok()?.try_into().ok()?;
            out.truncate(out.len() - 2);
            out.push(Token { span, ..joined });
        } else {
            out.push(token.clone());
        }
    }
    // In `[77,17]` the comma separates, unless something else does: `[2,03; 0,447]`.
    let is_one_bracketed_number = out.iter().any(Token::opens)
        && outside_brackets(&out, |token| token.number().is_some()).len() + 1
            == out.iter().filter(|token| token.number().is_some()).count();
    (out.len() < typed.len() && !is_one_bracketed_number).then_some(out)
}

fn read(text: &str, tokens: &[Token], is_mixed: bool) -> Result<Reading> {
    let entries = between(tokens, &outside_brackets(tokens, |token| token.is_any(&[",", ";", "\n", "and"])));
    let mut entries: Vec<&[Token]> = entries.into_iter().filter(|entry| !entry.is_empty()).collect();
    let is_named =
        |entry: &&[Token]| entry.first().is_some_and(|name| name.word().is_some()) && Sides::of(entry).sides.len() > 1;
    if entries.len() < 2 || !entries.iter().all(is_named) {
        return chain(text, tokens, is_mixed);
    }
    // `θ₁ = 0.447, θ₀ = 2.03` names its entries one by one, and their indices give the order.
    let index = |entry: &&[Token]| {
        let name = Sides::of(entry).sides[0];
        let name = plain(&text[name.first()?.span.start..name.last()?.span.end]);
        name.matches(|c: char| c.is_ascii_digit()).collect::<String>().parse::<usize>().ok()
    };
    if entries.iter().all(|entry| index(entry).is_some()) {
        entries.sort_by_key(index);
    }
    let parts: Vec<Reading> = entries.iter().map(|entry| chain(text, entry, is_mixed)).collect::<Result<_>>()?;
    let decimals = parts.iter().flat_map(|part| part.decimals.clone()).collect();
    Ok(Reading { value: crate::eval::list(parts.into_iter().map(|part| part.value).collect()), decimals })
}

/// The last side counts, unless it only rounds the one before: `5/3 ≈ 1.7`.
fn chain(text: &str, tokens: &[Token], is_mixed: bool) -> Result<Reading> {
    let sides = Sides::of(tokens).sides;
    let mut readings = sides.iter().rev().map(|tokens| side(text, tokens, is_mixed));
    let mut result = readings.next().unwrap_or_else(|| side(text, tokens, is_mixed))?;
    for earlier in readings.map_while(Result::ok) {
        if !result.rounds(&earlier.value, 1) {
            break;
        }
        result = earlier;
    }
    Ok(result)
}

fn side(text: &str, tokens: &[Token], is_mixed: bool) -> Result<Reading> {
    let vocabulary = Vocabulary::default();
    let source = Source { text, vocabulary: &vocabulary, dialect: Dialect::Answer };
    let tokens = untangle(without_lead_in(trim(tokens)), &vocabulary, &[], None);
    let (first, last) = match &tokens[..] {
        [first, .., last] | [first @ last] => (first.span.clone(), last.span.clone()),
        [] => return Err(Error::new(text.len()..text.len(), "the number is missing")),
    };
    let mut tokens = with_separators(&if is_mixed { with_mixed_numbers(&tokens) } else { tokens });
    if !outside_brackets(&tokens, |token| token.is_any(&[",", ";"])).is_empty() {
        tokens.insert(0, Token::new(Kind::Mark("["), first));
        tokens.push(Token::new(Kind::Mark("]"), last));
    }
    let tree = source.expression(&tokens, &[])?;
    let value = match evaluate(&tree, Dialect::Answer, &mut Empty)? {
        Value::Matrix(m) if m.nrows() == 1 || m.ncols() == 1 => m.as_slice().to_vec().into(),
        value @ (Value::Int(_) | Value::Float(_) | Value::Vector(_) | Value::Matrix(_))
            if value.numbers().iter().all(|x| x.is_finite()) =>
        {
            value
        }
        _ => {
            return Err(Error::new(tree.span, "this is not a number, a vector or a matrix"));
        }
    };
    let decimals = Some(decimals(&tree)).filter(|decimals| decimals.len() == value.numbers().len());
    Ok(Reading { value, decimals: decimals.unwrap_or_default() })
}

/// Drops the words before a number, as in `order 1` or `about 1.67`.
fn without_lead_in(tokens: &[Token]) -> &[Token] {
    const LEAD_IN: &[&str] = &[
        "the",
        "it",
        "is",
        "about",
        "approx",
        "approximately",
        "roughly",
        "answer",
        "error",
        "model",
        "order",
        "degree",
        "of",
    ];
    let is_lead_in = |token: &&Token| LEAD_IN.contains(&token.text().to_lowercase().as_str());
    &tokens[tokens.iter().take_while(is_lead_in).count()..]
}

/// `1 2/3` and `1\frac{2}{3}` become `(1 + 2/3)`.
fn with_mixed_numbers(tokens: &[Token]) -> Vec<Token> {
    let whole = |token: &Token| token.number().filter(|numeral| numeral.is_whole).map(|numeral| numeral.value);
    let proper = |top: &Token, bottom: &Token| whole(top).zip(whole(bottom)).is_some_and(|(top, bottom)| top < bottom);
    let (mut out, mut rest) = (Vec::<Token>::new(), tokens);
    while let [first, after @ ..] = rest {
        let length = match after {
            _ if whole(first).is_none() || out.last().is_some_and(|last| last.is_any(&["/", "^", "\\frac"])) => 0,
            [top, slash, bottom, ..] if slash.is("/") && proper(top, bottom) => 3,
            [frac, top, bottom, ..] if frac.is("\\frac") && proper(top, bottom) => 3,
            [frac, _, top, _, _, bottom, close, ..] if frac.is("\\frac") && close.is("}") && proper(top, bottom) => 7,
            _ => 0,
        };
        let mark = |mark, beside: &Token| Token::new(Kind::Mark(mark), beside.span.clone());
        if let Some(last) = after[..length].last() {
            out.extend([mark("(", first), first.clone(), mark("+", first)]);
            out.extend(after[..length].iter().cloned().chain([mark(")", last)]));
        } else {
            out.push(first.clone());
        }
        rest = &after[length..];
    }
    out
}

/// Puts commas where only a space or a line break parts two entries: `[77 17]`, `[1 -2]`.
fn with_separators(tokens: &[Token]) -> Vec<Token> {
    let is_spaced_only = !tokens.iter().any(|token| token.is(","));
    let (mut out, mut brackets) = (Vec::<Token>::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if token.is("\n") {
            continue;
        }
        let is_sign = token.is("-") && tokens.get(at + 1).is_some_and(|next| token.touches(next));
        let starts_line = at > 0 && tokens[at - 1].is("\n");
        let parts = out.last().filter(|last| !last.touches(token)).is_some_and(|last| match last.kind {
            Kind::Number(_) if is_sign => is_spaced_only && (starts_line || brackets.last() == Some(&"[")),
            Kind::Number(_) => is_spaced_only && token.number().is_some(),
            Kind::Mark("]") => token.is("["),
            _ => starts_line && last.ends_operand() && (token.number().is_some() || token.is("\\frac")),
        });
        if parts {
            let is_row = starts_line && !out.last().is_some_and(|last| last.is("]"));
            out.push(Token::new(Kind::Mark(if is_row { ";" } else { "," }), token.span.clone()));
        }
        if token.opens() {
            brackets.push(token.text());
        } else if token.closes() {
            brackets.pop();
        }
        out.push(token.clone());
    }
    out
}

/// For each entry, the decimal that it is typed as, if it is typed as nothing more.
fn decimals(tree: &Expr) -> Vec<Option<Numeral>> {
    let is_power_of_ten =
        |tree: &Expr| matches!(&tree.node, Node::Binary(Operator::Power, base, _) if base.is_number(10.0));
    match &tree.node {
        Node::Number(numeral) => vec![Some(*numeral)],
        Node::Negative(inner) => decimals(inner),
        Node::List(items) => items.iter().flat_map(decimals).collect(),
        Node::BuiltIn(name, arguments)
            if name == "transpose"
                && !matches!(&arguments[0].node, Node::List(rows) if matches!(rows[0].node, Node::List(_))) =>
        {
            decimals(&arguments[0])
        }
        Node::Binary(Operator::Multiply(_), decimal, power) if is_power_of_ten(power) => decimals(decimal),
        Node::Binary(Operator::Divide, percent, hundred) if hundred.is_number(100.0) => decimals(percent),
        _ => vec![None],
    }
}
