//! Snapshot files: insta's format, with a line `formula => value` per case.

use crate::{CONFIG, Exercise, Problems};
use grader_value::Value;

const ARROW: &str = " => ";

/// The file of the check with this name, from the course's root.
pub fn path(exercise: &Exercise, check: &str) -> String {
    let words = check.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(80).collect();
    format!("{CONFIG}/snapshots/{}/{stem}.snap", exercise.id)
}

/// The files that the exercise has now.
pub fn existing(exercise: &Exercise) -> impl Iterator<Item = &crate::Source> {
    exercise.solutions.iter().flat_map(|solutions| &solutions.snapshots)
}

/// The text of a file that holds these formulas and values.
pub fn write(exercise: &Exercise, cases: &[(&str, Value)]) -> String {
    let lines = cases.iter().map(|(formula, value)| format!("{}{ARROW}{}\n", one_line(formula), value.exact()));
    format!("---\nsource: {}\n---\n{}", exercise.spec_file.path, lines.collect::<String>())
}

/// The values that the check's file holds for these formulas.
pub fn read(exercise: &Exercise, check: &str, formulas: &[&str]) -> Result<Vec<Value>, Problems> {
    let path = path(exercise, check);
    let stale = |why: String| Problems::one(format!("{path} {why}; run `grader derive {}`", exercise.id));
    let snapshot = insta::Snapshot::from_file(&exercise.root.join(&path))
        .map_err(|error| stale(format!("cannot be read ({error})")))?;
    let text = snapshot.as_text().map(ToString::to_string).unwrap_or_default();
    let value = |formula: &&str| {
        let start = one_line(formula) + ARROW;
        let written = text.lines().find_map(|line| line.strip_prefix(&start));
        let written = written.ok_or_else(|| stale(format!("has no value for `{formula}`")))?;
        grader_formula::literal(written)
            .map_err(|error| stale(format!("has a bad value for `{formula}` ({})", error.message)))
    };
    formulas.iter().map(value).collect()
}

fn one_line(formula: &str) -> String {
    formula.split_whitespace().collect::<Vec<_>>().join(" ")
}
