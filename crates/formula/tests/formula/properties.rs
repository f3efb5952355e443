//! What holds of every formula, and of any text at all.

use crate::answers::{Question, RIDGE, listed};
use crate::{is_close, robust};
use grader_formula::typed_number;
use grader_value::Value;
use nalgebra::Matrix2;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// A 2×2 matrix, and a formula for it in MATLAB, numpy, LaTeX and Unicode.
#[derive(Clone, Debug)]
struct Written(Matrix2<f64>, [String; 4]);

/// Puts the operands in place of `A` and `B` in each notation's pattern.
fn written(value: Matrix2<f64>, patterns: [&str; 4], a: &Written, b: &Written) -> Written {
    let fill = |at: usize| patterns[at].replace('A', &a.1[at]).replace('B', &b.1[at]);
    Written(value, std::array::from_fn(fill))
}

fn formulas() -> impl Strategy<Value = Written> {
    let leaf = |value, text: &str| Written(value, [text; 4].map(String::from));
    let leaves = vec![leaf(Matrix2::new(1.0, 2.0, -0.5, 0.25), "P"), leaf(Matrix2::new(0.0, -1.5, 1.0, 0.75), "Q")];
    select(leaves).prop_recursive(4, 16, 2, |inner| {
        (0..7, inner.clone(), inner).prop_map(|(operator, a, b)| {
            let (value, patterns) = match operator {
                0 => (a.0 + b.0, ["(A + B)", "(A+B)", r"\left(A + B\right)", "[A + B]"]),
                1 => (a.0 - b.0, ["(A - B)", "(A-B)", r"\bigl(A - B\bigr)", "(A − B)"]),
                2 => (a.0 * b.0, ["A*B", "A @ B", r"A \, B", "AB"]),
                3 => (a.0.transpose(), ["(A)'", "(A).T", r"{A}^\top ", "(A)ᵀ"]),
                4 => (a.0 * 0.3, ["lambda*A", "lam * A", r"\lambda A", "λA"]),
                5 => (a.0 / 5.0, ["(A/N)", "(1/N) * A", r"\frac{A}{N}", "(A ÷ N)"]),
                _ => (
                    (a.0.transpose() * a.0 + Matrix2::identity()).try_inverse().unwrap(),
                    ["inv((A)'*A + I)", "np.linalg.inv((A).T @ A + np.eye(2))", r"({A}^T A + I)^{-1}", "((A)ᵀA + I)⁻¹"],
                ),
            };
            written(value, patterns, &a, &b)
        })
    })
}

/// A real answer with pieces of others spliced in, which gets further into the parser than noise does.
fn spliced() -> impl Strategy<Value = String> {
    let answers: Vec<Vec<char>> = listed("right").iter().map(|(_, text)| text.chars().collect()).collect();
    let piece = (select(answers), any::<Index>(), 0..40usize)
        .prop_map(|(text, start, length)| text.iter().skip(start.index(text.len())).take(length).collect::<String>());
    proptest::collection::vec(piece, 1..5).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_notation_gives_the_value_that_nalgebra_does(Written(value, texts) in formulas()) {
        let expected = Value::from(value.transpose().as_slice().to_vec());
        for text in texts {
            let text = format!("P = [1, 2; -0.5, 0.25]\nQ = [0, -1.5; 1, 0.75]\n{text}");
            let got = Question::solved_by(RIDGE).answer(&text).map_err(|error| TestCaseError::fail(error.caret(&text)))?;
            let got = Value::from(got.as_matrix().unwrap().transpose().as_slice().to_vec());
            prop_assert!(is_close(&got, &expected), "{text}");
        }
    }

    #[test]
    fn any_text_gets_a_value_or_a_place_within_it(text in prop_oneof![4 => spliced(), 1 => ".{0,30}"]) {
        robust::read_every_way(&text);
    }

    #[test]
    fn a_rounded_decimal_passes_and_its_neighbours_do_not(
        top in -9999..9999i32,
        bottom in 1..999i32,
        digits in 3..9usize,
    ) {
        prop_assume!(top != 0);
        let exact = f64::from(top) / f64::from(bottom);
        let passes = |text: String| typed_number(&text).unwrap().matches(&Value::Float(exact));
        let rounded = |x: f64| format!("{x:.0$e}", digits - 1);
        let last_place = 10f64.powf(exact.abs().log10().floor() + 1.0 - digits as f64);
        let fraction = format!(r"\frac{{{top}}}{{{bottom}}}");
        prop_assert!(passes(rounded(exact)) && passes(fraction));
        prop_assert!(!passes(rounded(exact + 1.1 * last_place)) && !passes(rounded(exact - 1.1 * last_place)));
    }
}
