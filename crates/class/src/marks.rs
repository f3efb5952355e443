//! Marks by a person: one file for each manual question.
//!
//! A mark is tied to the answer that was read, by a hash. It holds for everyone who gave that
//! answer and has no mark of their own, and stops holding for a student whose answer changes.

use crate::error::Result;
use crate::folder::file_name;
use crate::ids::loose;
use crate::sheet::{self, Form, guard};
use crate::{Folder, Scan, digest};
use grader_report::{CheckResult, Points};
use std::collections::{BTreeMap, HashMap};

const COLUMNS: [&str; 5] = ["student", "answer_id", "points", "comment", "text"];
/// Characters of an answer that its row shows.
const EXCERPT: usize = 80;

/// What a person gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// From nothing to the question's worth.
    pub points: Points,
    /// For the student.
    pub comment: String,
}

struct Row {
    student: String,
    answer: String,
    mark: Option<Mark>,
}

/// A manual question, and the marks in its file.
pub struct Question {
    /// The exercise's id.
    pub exercise: String,
    /// The answer's key.
    pub key: String,
    /// For people.
    pub name: String,
    /// What it is worth.
    pub max_score: Points,
    /// By the loose form of the student's id.
    rows: HashMap<String, Vec<Row>>,
    /// The mark of each answer, unless its rows have different points.
    shared: HashMap<String, Option<Mark>>,
}

/// One student's answer to a question.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The student's id.
    pub student: String,
    /// The mark that holds.
    pub mark: Option<Mark>,
    /// The mark on an earlier answer, while this one has none.
    pub outdated: Option<Mark>,
    is_listed: bool,
}

/// An answer, and everyone who gave it.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Its hash. It starts with a letter, so that no spreadsheet takes it for a number.
    pub id: String,
    /// Empty if nothing was typed.
    pub text: String,
    /// What came with it.
    pub scans: Vec<Scan>,
    /// In the order of their ids.
    pub replies: Vec<Reply>,
}

impl Answer {
    /// Whether everyone who gave it has a mark.
    pub fn is_marked(&self) -> bool {
        self.replies.iter().all(|reply| reply.mark.is_some())
    }
}

impl Question {
    pub(crate) fn read(folder: &Folder, exercise: &str, check: &CheckResult) -> Result<Self> {
        let mut question = Self {
            exercise: exercise.into(),
            key: check.subject.clone(),
            name: check.name.clone(),
            max_score: check.max_score,
            rows: HashMap::new(),
            shared: HashMap::new(),
        };
        let form = form(&question.file("csv")).read(folder)?;
        for row in &form.table.rows {
            let [student, answer, _, comment, _] = form.cells(row);
            let points = sheet::points(&form.table, row, form.columns[2].expect("it is required"), check.max_score)?;
            let (answer, mark) = (answer.to_lowercase(), points.map(|points| Mark { points, comment: comment.into() }));
            let rows = question.rows.entry(loose(student)).or_default();
            if let Some(mark) = &mark {
                if answer.is_empty() {
                    return Err(form.error(row, "there is no answer_id, which says what was marked; put the points in a row that the grader wrote"));
                }
                let differs = |other: &Row| {
                    other.student == student
                        && other.answer == answer
                        && other.mark.as_ref().is_some_and(|other| other.points != mark.points)
                };
                if rows.iter().any(differs) {
                    return Err(form.error(
                        row,
                        format!("an earlier row gives {student} other points for the same answer; keep one"),
                    ));
                }
                let shared = question.shared.entry(answer.clone()).or_insert(Some(mark.clone()));
                shared.take_if(|first| first.points != mark.points);
            }
            rows.push(Row { student: student.into(), answer, mark });
        }
        Ok(question)
    }

    /// Where its marks (`csv`) or its page (`html`) are, from the output folder.
    pub fn file(&self, extension: &str) -> String {
        format!("marks/{}.{extension}", file_name(&format!("{}-{}", self.exercise, self.key)))
    }

    /// A student's answer, with the mark that it has.
    pub(crate) fn answer(&self, student: &str, text: &str, scans: &[Scan]) -> Answer {
        let copies = scans.iter().map(|scan| scan.copy.as_deref().unwrap_or(student));
        let mut copies: Vec<&str> = copies.collect();
        copies.sort_unstable();
        let words: Vec<&str> = text.split_whitespace().collect();
        let id = format!("a{}", &digest(format!("{}\n{}", words.join(" "), copies.join(" ")).as_bytes())[..15]);

        let rows = self.rows.get(&loose(student)).map_or(&[][..], Vec::as_slice);
        // Both 007 and 7 may be students.
        let is_exact = |row: &&Row| row.student == guard(student);
        let has_exact = rows.iter().any(|row| is_exact(&row));
        let own = || rows.iter().filter(|row| !has_exact || is_exact(row));
        let mark = own().filter(|row| row.answer == id).find_map(|row| row.mark.clone());
        let mark = mark.or_else(|| self.shared.get(&id)?.clone());
        let reply = Reply {
            student: student.into(),
            outdated: own().rev().find_map(|row| row.mark.clone()).filter(|_| mark.is_none()),
            is_listed: own().any(|row| row.answer == id),
            mark,
        };
        Answer { id, text: text.into(), scans: scans.into(), replies: vec![reply] }
    }

    /// Adds a row for each of these answers that has none.
    pub(crate) fn list(&self, folder: &Folder, answers: &[Answer]) -> Result<()> {
        let mut rows = Vec::new();
        for answer in answers {
            let excerpt: String = answer.text.chars().take(EXCERPT).collect();
            let unlisted = answer.replies.iter().filter(|reply| !reply.is_listed);
            rows.extend(unlisted.map(|reply| [&reply.student, &answer.id, "", "", &excerpt].map(String::from)));
        }
        form(&self.file("csv")).append(folder, &rows)
    }
}

fn form(name: &str) -> Form<'_, 5> {
    Form { name, columns: COLUMNS, required: 3 }
}

/// The answers to one question, with identical ones together.
#[derive(Default)]
pub(crate) struct Pile(BTreeMap<String, Answer>);

impl Pile {
    pub fn add(&mut self, answer: Answer) {
        match self.0.get_mut(&answer.id) {
            Some(same) => same.replies.extend(answer.replies),
            None => drop(self.0.insert(answer.id.clone(), answer)),
        }
    }

    /// The most common first.
    pub fn sorted(self) -> Vec<Answer> {
        let mut answers: Vec<Answer> = self.0.into_values().collect();
        answers.sort_by(|a, b| {
            b.replies.len().cmp(&a.replies.len()).then_with(|| a.replies[0].student.cmp(&b.replies[0].student))
        });
        answers
    }
}
