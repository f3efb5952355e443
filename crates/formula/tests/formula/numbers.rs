//! Numbers and choices as students type them.

use crate::each;
use grader_formula::{Choices, typed_number};
use grader_value::Value;

/// Texts that are parted by `¦`, each with whether it is right.
fn verdicts<'a>(right: &'a str, wrong: &'a str) -> impl Iterator<Item = (bool, &'a str)> {
    let texts = |is_right, texts: &'a str| texts.split('¦').map(move |text| (is_right, text.trim()));
    texts(true, right).chain(texts(false, wrong))
}

fn assert_judged(expected: Value, right: &str, wrong: &str) {
    each(verdicts(right, wrong), |(is_right, text)| {
        let typed = typed_number(text);
        let passes = typed.as_ref().is_ok_and(|typed| typed.matches(&expected));
        (passes != is_right).then(|| format!("{text}: {:?}", typed.map(|typed| typed.value())))
    });
}

#[test]
fn a_number_is_right_if_exact_or_correctly_rounded_to_three_digits() {
    assert_judged(
        Value::Float(5.0 / 3.0),
        r"5/3 ¦ 10 / 6 ¦ 1 2/3 ¦ 1⅔ ¦ \frac{5}{3} ¦ $\dfrac53$ ¦ 1\frac{2}{3} ¦ {5 \over 3} ¦ 5÷3 ¦ 5.0/3.0 ¦ 1.667 (5/3) ¦ ⁵⁄₃ ¦ 1²⁄₃
        ¦ 5/3, because 11/3 - 2 is
        ¦ 1.67 ¦ 1.667 ¦ 1.66667 ¦ 1.6666666666666667 ¦ 1,667 ¦ 1{,}67 ¦ +1.67 ¦ 1.666... ¦ 1.666… ¦ 1.(6) ¦ 1.\overline{6}
        ¦ 1.67e0 ¦ 16.7 × 10^-1 ¦ ≈ 1.67 ¦ ~1.67 ¦ about 1.67 ¦ 5/3 ≈ 1.7 ¦ 5/3 = 1.667 ¦ 5/3 (1.667) ¦ 5/3 (≈ 1.67)
        ¦ (0.5 + 2.5 + 2)/3 ¦ |2 - 11/3| ¦ E_test = 5/3 ¦ MAE: 1.667. ¦ **5/3** ¦ `5/3` ¦ 5/3 (mean absolute error) ¦ 5/3 (leave-one-out)
        ¦ \boxed{\tfrac{5}{3}} ¦ The error is 5/3",
        "1.7 ¦ 2 ¦ 1.66 ¦ 1.666 ¦ 1.670 ¦ 1.6670 ¦ -5/3 ¦ 3/5 ¦ 12/3 ¦ 5/3 or 2 ¦ 2, 5/3 ¦ 5/3 = 2.5 ¦ 1.67/1.001 ¦ 1/0
        ¦ 2 (5/3) ¦ 5/3 (2) ¦ 5/3 (2.5) ¦ 2.5 (1.667) ¦ > 5/3 ¦ NaN ¦ inf ¦ not 5/3 ¦ 9^9^9^9 ¦ ",
    );
    assert_judged(Value::Float(3.1), "3.1 ¦ 3.10 ¦ 31/10 ¦ 3,1 ¦ 3 1/10", "3 ¦ 3.11 ¦ 3.09 ¦ 31");
    assert_judged(
        Value::Int(0),
        "0 ¦ 0.0 ¦ -0 ¦ order 0 ¦ Order = 0 ¦ 0 (the constant model) ¦ zero",
        "1 ¦ 0.001 ¦ 0 or 1 ¦ 0, 1",
    );
    assert_judged(Value::Float(-0.012345), "-0.0123 ¦ −.01235 ¦ -1.23e-2 ¦ -1.23%", "-0.012 ¦ 0.0123 ¦ -0.01");
}

#[test]
fn a_vector_is_right_in_any_brackets_and_in_order() {
    assert_judged(
        vec![77.0 / 38.0, 17.0 / 38.0].into(),
        r"[77, 17]/38 ¦ [77,17]/38 ¦ (1/38)[77, 17] ¦ 1/38 * (77, 17) ¦ (77/38, 17/38) ¦ 77/38, 17/38 ¦ [77/38; 17/38]
        ¦ [2.03, 0.447] ¦ [2.026 0.4474]' ¦ (2.03, .447)ᵀ ¦ [2,03; 0,447] ¦ [[2.026], [0.447]] ¦ 2.03 0.447 ¦ [2 1/38, 17/38]
        ¦ θ₀ = 2.03, θ₁ = 0.447 ¦ \theta = [\frac{77}{38}, \frac{17}{38}]^\top ¦ np.array([2.0263, 0.4474]) ¦ <2.03, 0.447>
        ¦ \frac{1}{38}\begin{bmatrix} 77 \\ 17 \end{bmatrix} ¦ \begin{pmatrix} 2.03 & 0.447 \end{pmatrix}^T
        ¦ theta_1 = 0.447, theta_0 = 2.03 ¦ vec![2.026, 0.447] ¦ [77/38, 17/38] ≈ [2.03, 0.45] ¦ intercept = 2.03, slope = 0.447 ¦ 2.03
        0.447",
        "[17, 77]/38 ¦ [2.03, 0.45] ¦ [2.03] ¦ [2.03, 0.447, 0] ¦ [77, 17] ¦ 77, 17/38 ¦ θ₁ = 2.03, θ₀ = 0.447",
    );
}

#[test]
fn a_decimal_that_is_only_too_short_is_told_from_a_wrong_one() {
    let is_short = |text| typed_number(text).unwrap().too_few_digits(&Value::Float(5.0 / 3.0));
    assert_eq!(["1.7", "1.67", "1.6", "2"].map(is_short), [true, false, false, false]);
}

/// Each of `right` makes the first choice, and none of `wrong`. A choice's spellings follow it, after `=`.
fn assert_chosen(choices: &[&'static str], right: &str, wrong: &str) {
    let name = |choice: &str| choice.split('=').next().unwrap().to_string();
    let spellings = |choice: &&'static str| choice.split('=').skip(1).zip(std::iter::repeat(name(choice)));
    let choices = Choices {
        names: choices.iter().map(|choice| name(choice)).collect(),
        spellings: choices.iter().flat_map(spellings).map(|(typed, name)| (typed.into(), name)).collect(),
    };
    each(verdicts(right, wrong), |(is_right, text)| {
        let chosen = choices.chosen(text);
        ((chosen == Some(0)) != is_right).then(|| format!("{text}: {chosen:?}"))
    });
}

#[test]
fn a_choice_is_read_in_any_letter_case_and_a_hedge_is_not() {
    assert_chosen(
        &["l1=lasso", "l2=ridge"],
        r"l1 ¦ L1 ¦ ℓ₁ ¦ $\ell_1$ ¦ L_1 ¦ l-1 ¦ **L1** ¦ “l1” ¦ The L1 penalty. ¦ L1 (LASSO) ¦ lasso ¦ l1, because l2 fades
        ¦ L1 is sparser than L2 ¦ l1 rather than l2 ¦ not l2, l1 ¦ l1 and not l2 ¦ Since l2 fades, l1 ¦ l1. With l2 the pull fades.",
        "l2 ¦ not l1 ¦ l1 or l2 ¦ l1, l2 ¦ l1/l2 ¦ l1 (or l2) ¦ l1 (l2) ¦ l1 (ridge) ¦ l1. No, l2 ¦ l11 ¦ l1 is less sparse
        ¦ l1 isn't ¦ l2 is sparser than l1 ¦ l1 shrinks, so l2 ¦ l1 shrinks. l2 gives zeros. ¦ l1? l2? ¦ l1 (maybe l2) ¦ l1 < l2
        ¦ l1 is not as sparse as l2 ¦ l1 is not sparser than l2 ¦ neither l1 nor l2 ¦ l1\nl2 ¦ ",
    );
    assert_chosen(
        &["variance", "bias", "noise"],
        "VARIANCE. ¦ the variance term goes to zero ¦ variance, not bias ¦ variance (bias and noise stay) ¦ Answer: variance",
        "bias ¦ variance and bias ¦ invariance ¦ all but variance ¦ variance does not vanish ¦ bias, not variance
        ¦ variance; and bias ¦ everything except the variance ¦ variance as well as bias",
    );
    assert_chosen(
        &["train+validation", "train", "all"],
        r"Train + Validation ¦ train and validation ¦ the training set and the validation set ¦ train & validation
        ¦ validation + train ¦ \texttt{train+validation} ¦ train_validation ¦ train, validation ¦ train+validation, not test",
        "train ¦ validation ¦ train or validation ¦ train+validation+test ¦ train, validation, test ¦ train but not validation",
    );
    assert_chosen(
        &["1=one=first order=line", "0=zero=constant"],
        "1 ¦ 1.0 ¦ 1. ¦ p = 1 ¦ We choose order 1 ¦ the line, order 1 ¦ 1, because 1.8 < 2 ¦ 1 since 0 is worse ¦ first-order
        ¦ 1st order ¦ Order $1$ ¦ 1 (the line) ¦ order 1, not 0 ¦ one",
        "0 ¦ 0 or 1 ¦ 1, 0 ¦ -1 ¦ 1.8 ¦ 1/2 ¦ 11 ¦ 1 (constant) ¦ leave-one-out ¦ 1 2/3",
    );
    assert_chosen(&["x < 1", "x > 1", "-1", "1"], "x<1 ¦ $X < 1$", "x>1 ¦ 1");
}
