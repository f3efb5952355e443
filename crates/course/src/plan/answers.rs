//! Written answers: the spec says how each is judged, and the solved worksheet what is right.

use super::{Diagnosis, Heading, Planner};
use crate::problem::unknown;
use crate::spec::{self, AnswerType, Text};
use crate::worksheet::{self, Block};
use crate::{Solutions, Source};
use grader_formula::{Choices, Error, Formula, Vocabulary, typed_number};
use grader_report::Kind;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// One written answer.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Its name and worth.
    pub heading: Heading,
    /// Where its key stands in the spec.
    pub span: Range<usize>,
    /// What it must look like.
    pub form: Form,
    /// Whether a handout gives the verdict.
    pub practice: bool,
    /// The inputs that a formula is compared on.
    pub for_all: Vec<String>,
    /// The right answer.
    pub solved: Block,
    /// Known wrong answers.
    pub mistakes: Vec<AnswerMistake>,
}

/// What an answer must look like. It says nothing of the value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Form {
    /// A number or a vector.
    Number,
    /// One of these.
    Choice(Choices),
    /// A formula in these symbols.
    Formula(Vocabulary),
    /// Any text, which a person marks.
    Manual,
}

/// A known wrong answer.
#[derive(Clone, Debug)]
pub struct AnswerMistake {
    /// What the student is told.
    pub diagnosis: Diagnosis,
    /// What such a student writes.
    pub text: String,
    /// Where that stands in the spec.
    pub span: Range<usize>,
}

impl Form {
    fn read(&self, text: &str) -> Result<(), Error> {
        match self {
            Self::Number => typed_number(text).map(drop),
            Self::Formula(vocabulary) => Formula::parse_answer(text, vocabulary).map(drop),
            Self::Choice(choices) if choices.chosen(text).is_none() => {
                Err(Error { span: 0..text.len(), message: unknown("choice", text, &choices.names) })
            }
            Self::Choice(_) | Self::Manual => Ok(()),
        }
    }
}

impl Planner<'_> {
    pub(super) fn answers(&mut self, solutions: &Solutions) {
        let spec = &self.exercise.spec;
        let missing =
            Source { path: format!("solutions/{}/{}.md", self.exercise.id, self.exercise.name), text: String::new() };
        let sheet = solutions.worksheet.as_ref().unwrap_or(&missing);
        let blocks = worksheet::answers(&sheet.text);
        for (index, answer) in spec.answer.iter().enumerate() {
            let is_new = spec.answer[..index].iter().all(|other| *other.key != *answer.key);
            self.require(is_new, answer.key.span(), "another answer has this key");
            let answer = self.answer(answer, sheet, &blocks);
            self.plan.answers.extend(answer);
        }
        let keys: Vec<&str> = spec.answer.iter().map(|answer| &*answer.key).collect();
        for block in blocks.iter().filter(|block| !keys.iter().any(|key| key.to_lowercase() == block.key)) {
            let why = format!("the answer `{}` is not checked: the spec has no [[answer]] with this key", block.key);
            self.problems.add(sheet.problem_at(block.range.clone(), why));
        }
        for (key, text) in spec.mistake.iter().flat_map(|mistake| &mistake.answers) {
            self.require(keys.contains(&key.as_str()), text.span(), unknown("answer", key, &keys));
        }
    }

    fn answer(&mut self, answer: &spec::Answer, sheet: &Source, blocks: &[Block]) -> Option<Answer> {
        let (key, span) = (answer.key.to_string(), answer.key.span());
        let points = self.points(answer.points, span.clone());
        let form = self.form(answer)?;
        let solved = match blocks.iter().filter(|block| block.key == key.to_lowercase()).collect::<Vec<_>>()[..] {
            [block] if !block.text.is_empty() => block.clone(),
            _ => return self.refuse(span, format!("{} must have one block ```answer {key}, filled in", sheet.path)),
        };
        let read = form.read(&solved.text).map_err(|error| sheet.formula_problem(&solved.range, &solved.text, &error));
        self.problems.note(read)?;
        if matches!(form, Form::Number) && typed_number(&solved.text).is_ok_and(|number| number.may_be_rounded()) {
            let why =
                "a rounded key would fail the exact answer; write a fraction, a formula such as sqrt(2), or 13 digits";
            self.problems.add(sheet.problem_at(solved.range.clone(), why));
        }
        let kind = if answer.r#type == AnswerType::Manual { Kind::Manual } else { Kind::Answer };
        Some(Answer {
            mistakes: self.mistakes_of(&key, &form),
            heading: Heading {
                name: answer.name.clone().unwrap_or(key.clone()),
                subject: key,
                kind,
                points: points?,
                hidden: false,
            },
            span,
            form,
            practice: answer.practice,
            for_all: answer.for_all.as_ref().map(|names| names.0.get_ref().clone()).unwrap_or_default(),
            solved,
        })
    }

    fn form(&mut self, answer: &spec::Answer) -> Option<Form> {
        let has_formula_keys = answer.for_all.is_some() || answer.symbols.is_some() || !answer.random.is_empty();
        for (is_set, owner, why) in [
            (!answer.choices.is_empty(), AnswerType::Choice, "`choices` goes with type = \"choice\""),
            (answer.rubric.is_some(), AnswerType::Manual, "`rubric` goes with type = \"manual\""),
            (has_formula_keys, AnswerType::Formula, "`for_all`, `symbols` and `random` go with type = \"formula\""),
        ] {
            self.require(!is_set || answer.r#type == owner, answer.key.span(), why);
        }
        self.require(
            answer.spellings.is_empty() || matches!(answer.r#type, AnswerType::Choice | AnswerType::Formula),
            answer.key.span(),
            "`spellings` goes with type = \"choice\" or \"formula\"",
        );
        match answer.r#type {
            AnswerType::Number => Some(Form::Number),
            AnswerType::Manual => Some(Form::Manual),
            AnswerType::Choice if answer.choices.len() < 2 => {
                self.refuse(answer.key.span(), "a choice needs two or more `choices`")
            }
            AnswerType::Choice => {
                let names = strings(&answer.choices);
                Some(Form::Choice(Choices { spellings: self.spellings(answer, "choice", &names)?, names }))
            }
            AnswerType::Formula => self.vocabulary(answer).map(Form::Formula),
        }
    }

    fn vocabulary(&mut self, answer: &spec::Answer) -> Option<Vocabulary> {
        self.require(
            answer.for_all.is_some(),
            answer.key.span(),
            "a formula needs `for_all`, the inputs that it is compared on",
        )?;
        let drawn = self.symbols_of(answer.for_all.as_ref())?;
        let listed = answer.symbols.iter().flatten().filter(|symbol| ***symbol != *"I");
        for symbol in listed.clone().chain(&answer.random) {
            self.require(drawn.contains(&symbol.to_string()), symbol.span(), unknown("symbol", symbol, &drawn))?;
        }
        Some(Vocabulary {
            spellings: self.spellings(answer, "symbol", &drawn)?,
            symbols: if answer.symbols.is_some() { listed.map(Text::to_string).collect() } else { drawn },
            random: strings(&answer.random),
            ..Vocabulary::default()
        })
    }

    /// Each spelling, with the one of the `known` symbols or choices that it stands for.
    fn spellings(&mut self, answer: &spec::Answer, kind: &str, known: &[String]) -> Option<Vec<(String, String)>> {
        let mut spellings = Vec::new();
        for (name, typed) in &answer.spellings {
            self.require(known.contains(name), answer.key.span(), unknown(kind, name, known))?;
            spellings.extend(typed.iter().map(|typed| (typed.clone(), name.clone())));
        }
        Some(spellings)
    }

    fn mistakes_of(&mut self, key: &str, form: &Form) -> Vec<AnswerMistake> {
        let mut mistakes = Vec::new();
        for mistake in &self.exercise.spec.mistake {
            let Some(text) = mistake.answers.get(key) else { continue };
            self.require(
                !matches!(form, Form::Manual),
                text.span(),
                "a person marks this answer, so it can have no known mistake",
            );
            let read =
                form.read(text).map_err(|error| self.exercise.spec_file.formula_problem(&text.span(), text, &error));
            self.problems.note(read);
            let diagnosis = Diagnosis {
                name: mistake.name.to_string(),
                explanation: mistake.explanation.split_whitespace().collect::<Vec<_>>().join(" "),
            };
            mistakes.push(AnswerMistake { diagnosis, text: text.to_string(), span: text.span() });
        }
        mistakes
    }
}

fn strings(texts: &[Text]) -> Vec<String> {
    texts.iter().map(Text::to_string).collect()
}
