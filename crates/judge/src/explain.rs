//! Putting a verdict into words.

use crate::Symbols;
use crate::evaluate::Outcome;
use crate::recording::{Case, Check};
use crate::trial::Trial;
use grader_course::plan::{Diagnosis, Heading};
use grader_formula::Relation;
use grader_report::{CheckResult, Evidence, Points, Status};
use grader_value::Value;

/// Characters kept of what a student printed on one case.
const PRINTED_CHARACTERS: usize = 2000;

/// A result with no detail. The status alone decides the score.
pub fn result(heading: &Heading, status: Status, message: impl Into<String>) -> CheckResult {
    CheckResult {
        name: heading.name.clone(),
        kind: heading.kind,
        subject: heading.subject.clone(),
        hidden: heading.hidden,
        status,
        score: match status {
            Status::Passed => Some(heading.points),
            _ => status.is_failure().then_some(Points::ZERO),
        },
        max_score: heading.points,
        message: message.into(),
        diagnosis: None,
        mistake: None,
        answer: None,
        evidence: None,
    }
}

pub fn name_mistake(result: &mut CheckResult, Diagnosis { name, explanation }: &Diagnosis) {
    result.diagnosis = Some(format!("{name}: {explanation}"));
    result.mistake = Some(name.clone());
}

/// A note on a compile error that costs no points, from the compiler's message.
pub fn spare_error(message: &str) -> String {
    let error = message.split_once('\n').map_or(message, |(_, error)| error);
    format!("a part of the file that no check needs does not compile:\n{error}")
}

pub fn inputs(symbols: &Symbols) -> Vec<(String, String)> {
    symbols.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
}

/// ` with X = …, y = …`, or nothing.
pub fn on_inputs(symbols: &Symbols) -> String {
    with(&inputs(symbols))
}

fn with(inputs: &[(String, String)]) -> String {
    let list: Vec<String> = inputs.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    if list.is_empty() { String::new() } else { format!(" with {}", list.join(", ")) }
}

/// `a`, `a and b`, or `a, b and c`, each as code.
pub fn names(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => format!("`{only}`"),
        [first @ .., last] => format!("`{}` and `{last}`", first.join("`, `")),
    }
}

pub fn evidence(check: &Check, case: &Case, trial: &Trial) -> Evidence {
    let claim = &check.claims[case.claim];
    let bound = match claim.relation {
        Relation::AtMost => "at most ",
        Relation::AtLeast => "at least ",
        _ => "",
    };
    let source = claim.right.as_ref().map(|right| format!(", which is {}", right.text().trim())).unwrap_or_default();
    let returned = trial.left.last_call.as_ref().and_then(|(call, value)| Some((&call.function, value.as_ref()?)));
    let returned = returned.filter(|(_, value)| trial.got().is_none_or(|got| got.exact() != value.exact()));
    let returned = returned.map(|(function, value)| format!("`{function}` returned {value}."));
    let observation = match &trial.left.outcome {
        Outcome::Invalid(error) => {
            Some(format!("{} The check cannot use that: {}", returned.unwrap_or_default(), error.message))
        }
        Outcome::Value(_) => returned,
        Outcome::Failed(_) | Outcome::NotRun => None,
    };
    let (expected, got) = side_by_side(trial.expected(case), trial.got());
    Evidence {
        call: claim.left.text().trim().into(),
        inputs: inputs(&case.symbols),
        expected: expected.map(|expected| format!("{bound}{expected}{source}")),
        got,
        observation,
        printed: Some(shorten(&trial.left.printed, PRINTED_CHARACTERS)).filter(|printed| !printed.is_empty()),
    }
}

/// Two values, written alike.
pub fn side_by_side(one: Option<&Value>, other: Option<&Value>) -> (Option<String>, Option<String>) {
    let written = |value: Option<&Value>, partner: Option<&Value>| Some(value?.beside(partner.or(value)?));
    (written(one, other), written(other, one))
}

pub fn add_observation(evidence: &mut Evidence, more: Option<String>) {
    let parts: Vec<String> = evidence.observation.take().into_iter().chain(more).collect();
    evidence.observation = (!parts.is_empty()).then(|| parts.join("\n"));
}

/// The evidence as one message.
pub fn one_line(evidence: &Evidence) -> String {
    let values = evidence.expected.as_ref().zip(evidence.got.as_ref());
    let values = values.map(|(expected, got)| format!(": expected {expected}, got {got}")).unwrap_or_default();
    let observation =
        evidence.observation.as_ref().map(|text| format!(" {}", text.replace('\n', " "))).unwrap_or_default();
    format!("{}{}{values}.{observation}", evidence.call, with(&evidence.inputs))
}

pub fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
