//! A spec as its author wrote it. The doc comments here become the JSON Schema's descriptions.

use grader_runner::Limits;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use std::collections::BTreeMap;
use std::{fmt, ops};
use toml::Spanned;

/// The JSON Schema of specs, for editors.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Spec).as_value())
}

/// The spec of one exercise.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spec {
    /// The format's version: 1.
    pub version: u32,
    /// The stem of the student's files.
    pub name: Text,
    /// The exercise's title.
    pub title: String,
    /// What the student's code may use.
    #[serde(default)]
    pub limits: Limits,
    /// Named sets of inputs: a formula per symbol, and the conditions `given` and `fair`.
    #[serde(default)]
    pub inputs: BTreeMap<String, BTreeMap<String, Text>>,
    /// Matrices that every formula can name, and that course.toml can point at a CSV file.
    #[serde(default)]
    pub data: BTreeMap<String, Data>,
    /// Checks of the student's functions.
    #[serde(default)]
    pub check: Vec<Check>,
    /// The worksheet's answers.
    #[serde(default)]
    pub answer: Vec<Answer>,
    /// Known mistakes in written answers.
    #[serde(default)]
    pub mistake: Vec<Mistake>,
    /// Stepped hints, by function or answer key.
    #[serde(default)]
    pub hints: BTreeMap<String, Vec<Text>>,
    /// Plots drawn from the student's functions.
    #[serde(default)]
    pub plot: Vec<Plot>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Data {
    /// The columns to read from the CSV file.
    pub columns: Vec<String>,
    /// The formula that gives the matrix when no file is set.
    pub default: Text,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Check {
    /// The claim, as the student reads it.
    pub name: Text,
    /// The function that the points are for, if the check calls several.
    pub subject: Option<Text>,
    /// What it is worth.
    pub points: f64,
    /// Whether only `grade` runs it.
    #[serde(default)]
    pub hidden: bool,
    /// For a property: the inputs to draw, by one name or a list of names.
    pub for_all: Option<Names>,
    /// For a property: a comparison by ==, <= or >=, with the student's code on the left.
    pub expect: Option<Text>,
    /// For a property: how many cases to draw from each set of inputs.
    pub cases: Option<usize>,
    /// For a snapshot: formulas whose values are kept from the solution.
    pub snapshot: Option<Vec<Text>>,
    /// For a snapshot: the inputs that its formulas name.
    pub with: Option<Names>,
    /// For a snapshot: print the values when it passes, too.
    #[serde(default)]
    pub show: bool,
    /// How far a value may be off.
    #[serde(default)]
    pub tolerance: Tolerance,
}

/// A number may be off by `absolute`, plus `relative` times the largest expected entry.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tolerance {
    /// The share of the largest expected entry.
    pub relative: f64,
    /// What is allowed where zero is expected.
    pub absolute: f64,
}

impl Default for Tolerance {
    /// Tighter than single precision, and far looser than double precision on a fair case.
    fn default() -> Self {
        Self { relative: 1e-8, absolute: 1e-9 }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Answer {
    /// The key of its block in the worksheet.
    pub key: Text,
    /// What is asked, in a few words.
    pub name: Option<String>,
    /// How it is judged.
    pub r#type: AnswerType,
    /// What it is worth.
    pub points: f64,
    /// Whether a handout gives the verdict, and so holds the value.
    #[serde(default)]
    pub practice: bool,
    /// For a choice: what can be chosen.
    #[serde(default)]
    pub choices: Vec<Text>,
    /// For a manual answer: how to mark it.
    pub rubric: Option<String>,
    /// For a formula: the inputs that it is compared on.
    pub for_all: Option<Names>,
    /// For a formula: the symbols that it may use. The default is all of the inputs.
    pub symbols: Option<Vec<Text>>,
    /// For a formula: the symbols that E[..] averages over.
    #[serde(default)]
    pub random: Vec<Text>,
    /// Other ways to write a choice, or a symbol of a formula.
    #[serde(default)]
    pub spellings: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum AnswerType {
    Number,
    Choice,
    Formula,
    Manual,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mistake {
    /// The mistake in a few words.
    pub name: Text,
    /// By answer key, what a student who makes it writes.
    pub answers: BTreeMap<String, Text>,
    /// What went wrong, without the answer.
    pub explanation: String,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plot {
    pub title: Text,
    pub x_label: String,
    pub y_label: String,
    #[serde(default)]
    pub log_x: bool,
    #[serde(default)]
    pub log_y: bool,
    /// Whether to call an optimised build of the student's file.
    #[serde(default)]
    pub optimised: bool,
    /// The inputs that its formulas name.
    pub with: Option<Names>,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Series {
    pub name: String,
    /// A formula that gives a vector.
    pub x: Text,
    /// The symbol that stands for each x in turn. Without it, `y` gives one vector.
    pub each: Option<String>,
    pub y: Text,
    #[serde(default)]
    pub style: Style,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Joined in order.
    #[default]
    Line,
    /// A dot each.
    Points,
}

/// A string, or a number standing for one.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(inline)]
pub(crate) struct Text(#[schemars(with = "TextSchema")] Spanned<String>);

/// One name, or a list of names.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(inline)]
pub(crate) struct Names(#[schemars(with = "NamesSchema")] pub Spanned<Vec<String>>);

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes `Text` to editors")]
enum TextSchema {
    Text(String),
    Number(f64),
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes `Names` to editors")]
enum NamesSchema {
    One(String),
    Several(Vec<String>),
}

impl Text {
    pub fn span(&self) -> ops::Range<usize> {
        self.0.span()
    }
}

impl ops::Deref for Text {
    type Target = str;
    fn deref(&self) -> &str {
        self.0.get_ref()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Spanned::<toml::Value>::deserialize(deserializer)?;
        let text = match value.get_ref() {
            toml::Value::String(text) => text.clone(),
            number @ (toml::Value::Integer(_) | toml::Value::Float(_)) => number.to_string(),
            _ => return Err(de::Error::custom("expected text in quotes")),
        };
        Ok(Self(Spanned::new(value.span(), text)))
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Spanned::<toml::Value>::deserialize(deserializer)?;
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value.get_ref()), Vec::as_slice);
        let names: Option<Vec<String>> = items.iter().map(|item| item.as_str().map(String::from)).collect();
        let names = names.filter(|names| !names.is_empty());
        let names = names.ok_or_else(|| de::Error::custom("expected a name in quotes, or a list of names"))?;
        Ok(Self(Spanned::new(value.span(), names)))
    }
}
