//! Judging the text of one written answer.

use crate::diagnose::{Seen, diagnose};
use crate::evaluate::lookup;
use crate::recording::{Answer, Case, Recording};
use crate::{Symbols, compare, explain, observe::observe};
use grader_course::Tolerance;
use grader_course::plan::Form;
use grader_formula::{Error, Formula, Relation, Scope, TypedNumber, typed_number};
use grader_report::{CheckResult, Evidence, Status};
use grader_value::Value;

/// Equal formulas can be far apart in conditioning, and no wrong one is this close on every case.
const FORMULA_TOLERANCE: Tolerance = Tolerance { relative: 1e-7, absolute: 1e-8 };

struct Inputs<'a>(&'a Symbols);

impl Scope for Inputs<'_> {
    fn symbol(&self, name: &str) -> Option<Value> {
        lookup(self.0, name)
    }

    fn call(&mut self, name: &str, _: Vec<Value>) -> Result<Value, String> {
        Err(format!("an answer cannot call `{name}`"))
    }
}

/// The text's value on each case. A choice's value is its position.
pub fn values(form: &Form, text: &str, cases: &[Case]) -> Result<Vec<Value>, Error> {
    match form {
        Form::Manual => Ok(Vec::new()),
        Form::Number => {
            let typed = typed_number(text)?;
            let expected = cases.first().and_then(|case| case.expected.as_ref());
            Ok(vec![expected.map_or_else(|| typed.value(), |expected| typed.value_like(expected))])
        }
        Form::Choice(choices) => match choices.chosen(text) {
            Some(position) => Ok(vec![Value::Int(position as i64)]),
            None => Err(Error { span: 0..text.len(), message: format!("write one of: {}", choices.names.join(", ")) }),
        },
        Form::Formula(vocabulary) => {
            let formula = Formula::parse_answer(text, vocabulary)?;
            cases.iter().map(|case| formula.eval(&mut Inputs(&case.symbols))).collect()
        }
    }
}

pub fn is_right(case: &Case, got: &Value) -> bool {
    case.expected.as_ref().is_some_and(|expected| compare::holds(got, Relation::Equal, expected, FORMULA_TOLERANCE))
}

pub fn judge_text(recording: &Recording, answer: &Answer, text: &str) -> CheckResult {
    let verdict = |status, message: &str| explain::result(&answer.heading, status, message);
    match answer.form {
        // An empty block waits too: the proof may be on a scan.
        Form::Manual if text.is_empty() => return verdict(Status::Waiting, "not answered yet; a person marks it"),
        Form::Manual => return verdict(Status::Waiting, "waiting for a person to mark it"),
        _ if text.is_empty() => return verdict(Status::NotWritten, "not answered yet"),
        _ => {}
    }
    let got = match values(&answer.form, text, &answer.cases) {
        Ok(got) => got,
        Err(error) => return verdict(Status::Unreadable, &error.caret(text)),
    };
    let pairs = || got.iter().zip(answer.cases.iter().filter_map(|case| case.expected.as_ref()));
    let misshapen = pairs().find(|(got, expected)| !compare::same_shape(got, expected));
    let misshapen =
        misshapen.map(|(got, expected)| format!("this is {}, where {} is asked for", got.shape(), expected.shape()));
    if answer.sealed {
        return match misshapen {
            Some(why) => verdict(Status::Unreadable, &why),
            None => verdict(Status::Waiting, "it can be read, and is graded after you hand in"),
        };
    }
    let (mut result, mistake) = match typed_number(text).ok().filter(|_| matches!(answer.form, Form::Number)) {
        Some(typed) => judge_number(answer, &typed),
        None => judge_values(answer, text, &got),
    };
    match (mistake, misshapen) {
        (Some(mistake), _) => explain::name_mistake(&mut result, &recording.diagnoses[mistake]),
        (None, Some(why)) => return verdict(Status::Unreadable, &why),
        (None, None) => {}
    }
    result
}

/// The expected number is not shown: it is the whole answer.
fn judge_number(answer: &Answer, typed: &TypedNumber) -> (CheckResult, Option<usize>) {
    let verdict = |status, message: String| explain::result(&answer.heading, status, message);
    let Some((case, expected)) = answer.cases.first().and_then(|case| Some((case, case.expected.as_ref()?))) else {
        return (verdict(Status::Fault, "the recording has no value for this answer".into()), None);
    };
    if typed.matches(expected) {
        return (verdict(Status::Passed, String::new()), None);
    }
    if typed.too_few_digits(expected) {
        return (verdict(Status::Failed, "give a fraction, or at least three digits".into()), None);
    }
    let mut fitting =
        case.mistakes.iter().filter(|(_, wrong)| wrong.as_ref().is_some_and(|wrong| typed.matches(wrong)));
    let mistake = fitting.next().map(|(index, _)| *index).filter(|first| fitting.all(|(other, _)| other == first));
    let got = typed.value_like(expected);
    let is_near = compare::holds(&got, Relation::Equal, expected, Tolerance { relative: 0.01, absolute: 0.0 });
    let remark = if is_near {
        Some("It is close: check the rounding, or give a fraction.".into())
    } else {
        observe(&[(&got, expected)])
    };
    let remark = remark.filter(|_| mistake.is_none()).map(|remark| format!(". {remark}")).unwrap_or_default();
    (verdict(Status::Failed, format!("{got} is not right{remark}")), mistake)
}

fn judge_values(answer: &Answer, text: &str, got: &[Value]) -> (CheckResult, Option<usize>) {
    let seen: Vec<Seen> = (answer.cases.iter().zip(got))
        .map(|(case, got)| Seen { case, tolerance: FORMULA_TOLERANCE, got: Some(got), passed: is_right(case, got) })
        .collect();
    let Some(first) = seen.iter().find(|seen| !seen.passed) else {
        return (explain::result(&answer.heading, Status::Passed, ""), None);
    };
    let mistake = diagnose(&seen);
    if matches!(answer.form, Form::Choice(_)) {
        return (explain::result(&answer.heading, Status::Failed, format!("\"{text}\" is not right")), mistake);
    }
    let wrong: Vec<_> =
        seen.iter().filter(|seen| !seen.passed).filter_map(|seen| seen.got.zip(seen.case.expected.as_ref())).collect();
    let (expected, got) = explain::side_by_side(first.case.expected.as_ref(), first.got);
    let evidence = Evidence {
        call: text.into(),
        inputs: explain::inputs(&first.case.symbols),
        expected,
        got,
        observation: observe(&wrong).filter(|_| mistake.is_none()),
        printed: None,
    };
    let result = explain::result(&answer.heading, Status::Failed, explain::one_line(&evidence));
    (CheckResult { evidence: Some(evidence), ..result }, mistake)
}
