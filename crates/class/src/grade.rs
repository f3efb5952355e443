//! A student's grade: the judge's results with marks, overrides, weights and lateness applied.

use crate::error::Result;
use crate::overrides::{Overrides, Target};
use crate::results::{Judged, Origin};
use crate::{Answer, Class, Folder, Late, Mark, Notice, Question, Results, Student, Syllabus, lateness};
use grader_report::{CheckResult, ExerciseResult, Kind, Points, Status};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// How far a score can be relied on. A later variant wins over an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It is final.
    Complete,
    /// Marks are missing.
    Incomplete,
    /// A TA must choose a file, replace one, or say whose it is.
    Held,
    /// The grader failed, so there is no score.
    Fault,
    /// Nothing was handed in, so there is no score.
    Absent,
}

impl Standing {
    /// As `grades.csv` and `result.json` spell it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Incomplete => "incomplete",
            Self::Held => "held",
            Self::Fault => "fault",
            Self::Absent => "absent",
        }
    }
}

/// What `result.json` holds. It reveals no hidden case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// See [`grader_report::VERSION`].
    pub version: u32,
    /// The id.
    pub student: String,
    /// Empty if it is not known.
    pub name: String,
    /// Whether the score is final.
    pub status: Standing,
    /// After weights, lateness and overrides.
    pub score: Option<Points>,
    /// After weights.
    pub max_score: Points,
    /// What was lost by being late.
    pub late: Option<Late>,
    /// What a TA said on setting the total.
    pub overridden: Option<String>,
    /// By exercise.
    pub weights: BTreeMap<String, f64>,
    /// By exercise.
    pub computed_from: BTreeMap<String, Origin>,
    /// Before weights and lateness.
    pub exercises: Vec<ExerciseResult>,
}

/// All that people have decided about a class.
pub struct Decisions<'a> {
    syllabus: &'a Syllabus,
    /// The manual questions, in the order of their checks.
    pub questions: Vec<Question>,
    overrides: Overrides,
    penalties: HashMap<String, Late>,
    max_score: Points,
    pub(crate) notices: Vec<Notice>,
}

/// A grade, and what only staff see of it.
pub(crate) struct Assessment {
    pub grade: Grade,
    /// Of each exercise.
    pub standings: Vec<Standing>,
    /// The total that an override has replaced.
    pub replaced: Option<Points>,
    /// To each manual question, with the question's place.
    pub answers: Vec<(usize, Answer)>,
}

impl<'a> Decisions<'a> {
    /// Reads and checks the marks, overrides and extensions. Every record must be up to date.
    pub fn read(folder: &Folder, class: &Class, syllabus: &'a Syllabus) -> Result<Self> {
        let anyone = class.students.iter().find(|student| student.hand_in.is_some());
        let sample = anyone.map(|student| Results::load(folder, &student.id)).transpose()?.unwrap_or_default();
        let (mut questions, mut max_score, mut notices) = (Vec::new(), Points::ZERO, Vec::new());
        for task in &syllabus.tasks {
            let Some(Judged { result, .. }) = sample.exercises.get(&task.id) else { continue };
            max_score = max_score + result.max_score.times(task.weight);
            for check in result.checks.iter().filter(|check| check.kind == Kind::Manual) {
                questions.push(Question::read(folder, &task.id, check)?);
            }
        }
        let overrides = Overrides::read(folder, class, syllabus, &sample, max_score)?;
        let penalties = syllabus.late.as_ref().map(|policy| lateness::penalties(folder, class, policy, &mut notices));
        Ok(Self {
            syllabus,
            questions,
            overrides,
            penalties: penalties.transpose()?.unwrap_or_default(),
            max_score,
            notices,
        })
    }

    pub(crate) fn assess(&self, student: &Student, record: &Results) -> Assessment {
        let mut grade = Grade {
            version: grader_report::VERSION,
            student: student.id.clone(),
            name: student.name.clone(),
            status: Standing::Absent,
            score: None,
            max_score: self.max_score,
            late: self.penalties.get(&student.id).copied(),
            overridden: None,
            weights: BTreeMap::new(),
            computed_from: BTreeMap::new(),
            exercises: Vec::new(),
        };
        let (mut standings, mut answers, mut sum) = (Vec::new(), Vec::new(), Points::ZERO);
        for task in &self.syllabus.tasks {
            let Some(judged) = record.exercises.get(&task.id) else { continue };
            let mut result = judged.result.clone();
            result.conceal();
            answers.extend(self.apply_marks(&student.id, record, &mut result));
            standings.push(self.apply_overrides(&student.id, judged, &mut result));
            sum = sum + result.score.times(task.weight);
            grade.weights.insert(task.id.clone(), task.weight);
            grade.computed_from.insert(task.id.clone(), judged.origin.clone());
            grade.exercises.push(result);
        }
        let doubt = student.is_in_doubt.then_some(Standing::Held);
        grade.status =
            standings.iter().copied().max().map_or(Standing::Absent, |worst| worst.max(doubt.unwrap_or(worst)));
        let kept = grade.late.map_or(1.0, Late::share_kept);
        grade.score = (grade.status < Standing::Fault).then(|| sum.times(kept));
        let mut replaced = None;
        if let Some(Mark { points, comment }) = self.overrides.get(&student.id, Target::Total) {
            replaced = grade.score;
            (grade.status, grade.score, grade.late) = (Standing::Complete, Some(*points), None);
            grade.overridden = Some(comment.clone());
        }
        Assessment { grade, standings, replaced, answers }
    }

    fn apply_marks(&self, student: &str, record: &Results, result: &mut ExerciseResult) -> Vec<(usize, Answer)> {
        let questions = self.questions.iter().enumerate().filter(|(_, question)| question.exercise == result.id);
        let checks = result.checks.iter_mut().filter(|check| check.kind == Kind::Manual);
        let mark = |((position, question), check): ((usize, &Question), &mut CheckResult)| {
            let answer = question.answer(student, check.answer.as_deref().unwrap_or_default(), &record.scans);
            if let Some(mark) = &answer.replies[0].mark {
                give(check, mark.points, mark.comment.clone());
            }
            (position, answer)
        };
        questions.zip(checks).map(mark).collect()
    }

    fn apply_overrides(&self, student: &str, judged: &Judged, result: &mut ExerciseResult) -> Standing {
        for (position, check) in result.checks.iter_mut().enumerate() {
            if let Some(mark) = self.overrides.get(student, Target::Check(result.id.clone(), position)) {
                give(check, mark.points, format!("A TA set these points. {}", mark.comment).trim_end().into());
            }
        }
        result.add_up();
        if let Some(Mark { points, comment }) = self.overrides.get(student, Target::Exercise(result.id.clone())) {
            let note = format!(
                "A TA set this exercise's score to {points}, in place of the checks' {}. {comment}",
                result.score
            );
            result.notes.push(note.trim_end().into());
            result.score = *points;
            Standing::Complete
        } else if result.has_fault() {
            Standing::Fault
        } else if judged.is_in_doubt() {
            Standing::Held
        } else if result.checks.iter().any(|check| check.score.is_none()) {
            Standing::Incomplete
        } else {
            Standing::Complete
        }
    }
}

fn give(check: &mut CheckResult, points: Points, message: String) {
    (check.status, check.score, check.message) = (Status::Marked, Some(points), message);
}
