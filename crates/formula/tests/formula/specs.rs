//! Formulas as specs write them.

use crate::{Inputs, each, is_close};
use grader_formula::{Formula, Relation, literal};
use grader_value::Value;

fn inputs() -> Inputs {
    Inputs::new(&[
        ("X", "[[1, 6], [1, 1], [1, 4]]"),
        ("y", "[4, 2, 5]"),
        ("N", "3"),
        ("lambda", "0.5"),
        ("nan", "0.0 / 0"),
    ])
}

#[test]
fn each_operator_and_function_gives_its_value_and_type() {
    let cases = [
        ("1 + 2 N - 4", "3"),
        ("N / 2", "1.5"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-1", "0.5"),
        ("1/2 N", "1.5"),
        ("-0.0", "-0.0"),
        ("X'X", "[[3.0, 11.0], [11.0, 53.0]]"),
        ("X'y", "[11.0, 46.0]"),
        ("X'X + N lambda I", "[[4.5, 11.0], [11.0, 54.5]]"),
        ("X * [1, -1]", "[-5.0, 0.0, -3.0]"),
        ("X [1, 0]", "[1.0, 1.0, 1.0]"),
        ("2 y .* y", "[32.0, 8.0, 50.0]"),
        ("y ./ y", "[1.0, 1.0, 1.0]"),
        ("y - 2", "[2.0, 0.0, 3.0]"),
        ("y^2", "[16.0, 4.0, 25.0]"),
        ("range(3) - 0.5", "[-0.5, 0.5, 1.5]"),
        ("X[2]", "[1.0, 4.0]"),
        ("X[2, 1]", "4.0"),
        ("core.pair(N, y)[1][0]", "4.0"),
        ("(1, 2.5)", "(1, 2.5)"),
        ("[[0, 1], [2]]", "[[0.0, 1.0], [2.0]]"),
        ("N != 2 and not N < 3", "true"),
        ("false or y > 1", "true"),
        ("y > 2", "false"),
        ("false and y[9] > 0", "false"),
        ("(1, y) == (1.0, y)", "true"),
        ("sum((1, 2.5))", "3.5"),
        ("sum(range(4))", "6"),
        ("mean([1, 2])", "1.5"),
        ("min(N, 2)", "2"),
        ("max(y)", "5.0"),
        ("max(y, 3)", "[4.0, 3.0, 5.0]"),
        ("argmin([2, 1, 1])", "1"),
        ("argmax(y)", "2"),
        ("ceil(7 / 2)", "4"),
        ("floor(-0.5)", "-1"),
        ("round(2.5)", "3"),
        ("mod(-1, 3)", "2"),
        ("abs(-3)", "3"),
        ("sign([-2, -0.0, 3])", "[-1.0, 0.0, 1.0]"),
        ("sigmoid(0)", "0.5"),
        ("σ(0)", "0.5"),
        ("norm([3, -4])", "5.0"),
        ("norm([3, -4], 1)", "7.0"),
        ("norm([3, -4], inf)", "4.0"),
        ("dot(y, y)", "45.0"),
        ("trace(X'X)", "56.0"),
        ("det([[2, 0], [1, 4]])", "8.0"),
        ("(len(y), rows(X), cols(X))", "(3, 3, 2)"),
        ("zeros(1, 2)", "[[0.0, 0.0]]"),
        ("ones(2)", "[1.0, 1.0]"),
        ("diag([1, 2]) + eye(2)", "[[2.0, 0.0], [0.0, 3.0]]"),
        ("diag(X'X)", "[3.0, 53.0]"),
        ("hcat(ones(3), column(X, 1)) == X", "true"),
        ("vcat(slice(X, 0, 1), slice(X, 1, 3)) == X", "true"),
        ("vcat([0], y, 1)", "[0.0, 4.0, 2.0, 5.0, 1.0]"),
        ("columns(X, 1, 2)", "[[6.0], [1.0], [4.0]]"),
        ("sort(vcat(range(2, 4), slice(range(5), 0, 1)))", "[0, 2, 3]"),
        ("sort(y)", "[2.0, 4.0, 5.0]"),
        ("linspace(0, 1, 3)", "[0.0, 0.5, 1.0]"),
        ("logspace(0, 2, 3)", "[1.0, 10.0, 100.0]"),
    ];
    each(cases, |(text, expected)| {
        let got = inputs().spec(text).map(|value| value.exact());
        (got.as_deref() != Ok(expected)).then(|| format!("{text}: {got:?}"))
    });
}

#[test]
fn the_tutorials_line_comes_out_of_every_solver() {
    let line = Value::from(vec![77.0 / 38.0, 17.0 / 38.0]);
    each(["inv(X'X) X'y", "(X'X)^-1 X'y", "pinv(X) y", "solve(X, y)", "solve(X'X, X'y)", "pinv(X')' y"], |text| {
        (!is_close(&inputs().spec(text).unwrap(), &line)).then(|| text.into())
    });
}

#[test]
fn every_matrix_of_ones_has_rank_one_and_its_pseudo_inverse() {
    for (rows, columns) in (1..=11).flat_map(|rows| (1..=11).map(move |columns| (rows, columns))) {
        let mut inputs = Inputs::new(&[("A", &format!("ones({rows}, {columns})"))]);
        let holds = inputs.spec("rank(A) == 1 and norm(pinv(A) - A' / sum(A)) < 1e-14");
        assert_eq!(holds, Ok(Value::Bool(true)), "{rows}×{columns}");
    }
}

#[test]
fn a_small_ill_conditioned_inverse_keeps_its_digits() {
    let mut inputs = Inputs::new(&[("X", "[[3, -2, 1, 2.5]]"), ("y", "[4]")]);
    let gap = inputs.spec("norm(inv(X'X + 1e-4 I) X'y - X' inv(X X' + 1e-4 I) y)").unwrap();
    assert!(gap.as_number().unwrap() < 1e-9, "{gap}");
    assert_eq!(inputs.spec("cond(X'X)"), Ok(Value::Float(f64::INFINITY)));
    assert!(is_close(&inputs.spec("cond([[0, 5], [-0.5, 0]])").unwrap(), &Value::Float(10.0)));
}

#[test]
fn nan_is_never_hidden() {
    each(
        [
            "max([1, nan, 2])",
            "min(nan, 1)",
            "max(1, nan)",
            "norm([nan, 1], inf)",
            "sign(nan)",
            "cond([[nan, 1], [1, 2]])",
        ],
        |text| (!inputs().spec(text).unwrap().as_number().unwrap().is_nan()).then(|| text.into()),
    );
}

#[test]
fn an_authors_mistake_gets_its_place_and_reason() {
    let cases = [
        ("X'X + lamda I", "lamda", "did you mean `lambda`?"),
        ("core.piar(1)", "core.piar", "did you mean `core.pair`?"),
        ("pair(1)", "pair", "did you mean `core.pair`?"),
        ("N = 3", "=", "write `==`"),
        ("1 < N < 4", "<", "with `and`"),
        ("1 + inv(X, y)", "inv(X, y)", "write it as `inv(A)`"),
        ("1 + core.pair", "core.pair", "is a function"),
        ("y + X X", "X X", "inner sizes, 2 and 3"),
        ("2 + y * y", "y * y", "two vectors"),
        ("y[3]", "y[3]", "count from 0"),
        ("inv(X X')", "inv(X X')", "singular"),
        ("zeros(1e9, 1e9)", "zeros(1e9, 1e9)", "too large"),
        ("9^9^9^9", "9^9^9", "too large"),
        ("not N", "N", "true or false"),
    ];
    each(cases, |(text, place, reason)| {
        let error = inputs().spec(text).unwrap_err();
        (&text[error.span.clone()] != place || !error.message.contains(reason)).then(|| error.caret(text))
    });
}

#[test]
fn a_comparison_splits_into_sides_that_survive_storage() {
    let formula = Formula::parse(" (core.pair(y, N))[0]  <=  (N + X X) ", &inputs().vocabulary()).unwrap();
    let formula: Formula = postcard::from_bytes(&postcard::to_stdvec(&formula).unwrap()).unwrap();
    let (left, relation, right) = formula.as_comparison().unwrap();
    assert_eq!((left.text(), relation, right.text()), ("(core.pair(y, N))[0]", Relation::AtMost, "(N + X X)"));
    assert_eq!(left.calls(), ["core.pair"]);
    assert_eq!(right.symbols(), ["N", "X"]);
    assert_eq!(&right.text()[right.eval(&mut inputs()).unwrap_err().span], "X X");
}

#[test]
fn a_symbol_shadows_a_built_in_until_it_is_called() {
    let mut inputs = Inputs::new(&[("rows", "4"), ("I", "2")]);
    assert_eq!(inputs.spec("rows I + rows(ones(rows, 1))"), Ok(Value::Int(12)));
}

#[test]
fn a_literal_gives_back_what_was_written() {
    let texts = [
        "[1, 2]",
        "[1.0, -0.0, 1e-300, NaN, -inf]",
        "[[1.0], [2.0]]",
        "[[0, 1], [], [2]]",
        "(true, None, Some((1)), ())",
        r#""a\"\n\u{200b}é""#,
    ];
    each(texts, |text| (literal(text).map(|value| value.exact()).as_deref() != Ok(text)).then(|| text.into()));
    assert!(matches!(literal("[[1.0], [2.0]]"), Ok(Value::Matrix(m)) if m.shape() == (2, 1)));
    each(["", "[1, 2", "1 2", "five", &"[".repeat(10_000)], |text| literal(text).is_ok().then(|| text.into()));
}
