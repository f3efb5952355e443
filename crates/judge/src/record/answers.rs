//! Recording a written answer: the right value, and that of each known mistake.

use super::Recorder;
use super::supply::Supply;
use crate::answers::values;
use crate::recording::{Answer, Case};
use crate::{Result, compare};
use grader_course::plan::{self, Form};

/// Cases for a typed formula, from each set of inputs.
const FORMULA_CASES: usize = 12;

impl Recorder<'_> {
    pub(super) fn answer(&mut self, planned: &plan::Answer, seed: u64) -> Result<Answer> {
        let mut cases = self.answer_cases(planned, seed)?;
        let solved = &planned.solved;
        let right = values(&planned.form, &solved.text, &cases).map_err(|error| {
            let sheet = self.exercise.solutions.iter().flat_map(|solutions| &solutions.worksheet).next();
            sheet.unwrap_or(&self.exercise.spec_file).formula_problem(&solved.range, &solved.text, &error)
        })?;
        cases.iter_mut().zip(right).for_each(|(case, value)| case.expected = Some(value));
        for mistake in &planned.mistakes {
            let index = self.diagnosis_index(&mistake.diagnosis);
            let wrong = values(&planned.form, &mistake.text, &cases)
                .map_err(|error| self.exercise.spec_file.formula_problem(&mistake.span, &mistake.text, &error))?;
            for (case, value) in cases.iter_mut().zip(wrong) {
                if !crate::answers::is_right(case, &value) {
                    case.mistakes.push((index, Some(value)));
                }
            }
        }
        Ok(Answer { heading: planned.heading.clone(), form: planned.form.clone(), sealed: false, cases })
    }

    fn answer_cases(&mut self, planned: &plan::Answer, seed: u64) -> Result<Vec<Case>> {
        let vocabulary = match &planned.form {
            Form::Manual => return Ok(Vec::new()),
            Form::Number | Form::Choice(_) => return Ok(vec![Case::default()]),
            Form::Formula(vocabulary) => vocabulary,
        };
        let mut cases = Vec::new();
        for inputs in &planned.for_all {
            let mut supply = Supply::new(seed, &planned.heading.subject, inputs, FORMULA_CASES);
            cases.extend(self.draw_cases(&mut supply, FORMULA_CASES, &planned.span)?);
        }
        for case in &mut cases {
            case.symbols.retain(|(name, _)| vocabulary.symbols.contains(name) || vocabulary.random.contains(name));
            case.draw = None;
        }
        cases.sort_by_cached_key(Case::weight);
        Ok(cases)
    }
}

/// Leaves nothing of an answer's value but its shape.
pub fn seal(answer: &mut Answer) {
    answer.sealed = true;
    for case in &mut answer.cases {
        case.expected = case.expected.as_ref().map(|value| compare::map_numbers(value, &|_| 0.0));
        case.mistakes.clear();
    }
}
