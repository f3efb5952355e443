//! Turns the records into results and tables, a few students at a time so that memory stays level.

use crate::error::{Error, Result};
use crate::folder::file_name;
use crate::grade::Assessment;
use crate::history::History;
use crate::marks::Pile;
use crate::results::File;
use crate::{
    Answer, Change, Choices, Class, Decisions, Folder, Grade, Late, Notice, Question, Results, Standing, Student,
    Syllabus, Tally, Topic, sheet,
};
use grader_report::Points;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};

/// How many students' results are in memory at once.
const BATCH: usize = 32;

/// A student's row of `grades.csv`.
pub struct Line<'a> {
    /// Whose it is.
    pub student: &'a Student,
    /// Whether the score is final.
    pub status: Standing,
    /// The total.
    pub score: Option<Points>,
    /// What was lost by being late.
    pub late: Option<Late>,
    /// In the syllabus's order, before weights.
    pub exercises: Vec<Option<Points>>,
    /// How many answers wait for a mark.
    pub unmarked: usize,
}

/// How the whole class stands.
pub struct Outcome<'a> {
    /// In the order of the ids.
    pub lines: Vec<Line<'a>>,
    /// What the assignment is worth.
    pub max_score: Points,
    /// In the syllabus's order.
    pub tallies: Vec<Tally>,
    /// Each manual question, with its distinct answers.
    pub questions: Vec<(Question, Vec<Answer>)>,
    /// The scores that this run moved.
    pub changes: Vec<Change>,
    /// What a TA should look at.
    pub notices: Vec<Notice>,
    /// Changes whenever any student's result does.
    pub key: blake3::Hash,
}

/// What the students are assessed by.
struct Desk<'a> {
    folder: &'a Folder,
    syllabus: &'a Syllabus,
    choices: &'a Choices,
    decisions: &'a Decisions<'a>,
    history: &'a History<'a>,
    title: &'a str,
    feedback: &'a (dyn Fn(&Grade) -> String + Sync),
}

struct Assessed {
    assessment: Assessment,
    key: blake3::Hash,
    change: Option<Change>,
    notices: Vec<Notice>,
    candidates: Vec<[String; 4]>,
}

impl<'a> Outcome<'a> {
    /// Writes each student's result and page, then `grades.csv`, `changes.csv` and the new rows of the forms.
    /// A page is made by `feedback`, and made again only when its grade or `title` changes.
    pub fn write(
        folder: &Folder,
        class: &'a Class,
        syllabus: &Syllabus,
        choices: &Choices,
        title: &str,
        feedback: &(dyn Fn(&Grade) -> String + Sync),
    ) -> Result<Self> {
        let (decisions, history) = (Decisions::read(folder, class, syllabus)?, History::open(folder)?);
        let desk = Desk { folder, syllabus, choices, decisions: &decisions, history: &history, title, feedback };
        let mut outcome = Self {
            lines: Vec::new(),
            max_score: Points::ZERO,
            tallies: syllabus.tasks.iter().map(|_| Tally::default()).collect(),
            questions: Vec::new(),
            changes: Vec::new(),
            notices: [&class.notices[..], &decisions.notices, &gone(folder, class)].concat(),
            key: blake3::hash(&[]),
        };
        let mut piles: Vec<Pile> = decisions.questions.iter().map(|_| Pile::default()).collect();
        let mut candidates = Vec::new();
        for batch in class.students.chunks(BATCH) {
            let assessed: Result<Vec<Assessed>> = batch.par_iter().map(|student| desk.assess(student)).collect();
            for (student, mut assessed) in batch.iter().zip(assessed?) {
                candidates.append(&mut assessed.candidates);
                for (question, answer) in assessed.assessment.answers.drain(..) {
                    piles[question].add(answer);
                }
                outcome.add(student, assessed);
            }
        }
        let is_settled = |notice: &Notice| {
            let is_clear = |line: &Line| line.student.id == notice.student && line.status != Standing::Held;
            notice.topic == Topic::Duplicate && choices.has_any(&notice.student) && outcome.lines.iter().any(is_clear)
        };
        outcome.notices.retain(|notice| !is_settled(notice));
        outcome.questions = decisions.questions.into_iter().zip(piles.into_iter().map(Pile::sorted)).collect();
        for (question, answers) in &outcome.questions {
            question.list(folder, answers)?;
        }
        Choices::append(folder, &candidates)?;
        outcome.write_grades(folder, syllabus)?;
        history.close(&outcome.changes)?;
        Ok(outcome)
    }

    fn add(&mut self, student: &'a Student, assessed: Assessed) {
        let Assessment { grade, standings, .. } = assessed.assessment;
        let mut exercises = vec![None; self.tallies.len()];
        for (position, (result, standing)) in grade.exercises.iter().zip(standings).enumerate() {
            if standing != Standing::Fault {
                exercises[position] = Some(result.score);
            }
            if standing < Standing::Held {
                self.tallies[position].add(result);
            }
        }
        let checks = grade.exercises.iter().flat_map(|result| &result.checks);
        let unmarked = checks.filter(|check| check.status == grader_report::Status::Waiting).count();
        self.lines.push(Line {
            student,
            status: grade.status,
            score: grade.score,
            late: grade.late,
            exercises,
            unmarked,
        });
        self.max_score = grade.max_score;
        self.key = blake3::keyed_hash(self.key.as_bytes(), assessed.key.as_bytes());
        self.changes.extend(assessed.change);
        self.notices.extend(assessed.notices);
    }

    fn write_grades(&self, folder: &Folder, syllabus: &Syllabus) -> Result<()> {
        let ids = syllabus.tasks.iter().map(|task| &*task.id);
        let header: Vec<&str> = ["student", "name", "score", "max_score", "status"]
            .into_iter()
            .chain(ids)
            .chain(["unmarked", "days_late", "percent_lost"])
            .collect();
        let row = |line: &Line| {
            let Student { id, name, .. } = line.student;
            let (days, percent) = line.late.map_or((0, 0.0), |late| (late.days, late.percent));
            let mut row = vec![
                id.clone(),
                name.clone(),
                sheet::cell(line.score),
                self.max_score.to_string(),
                line.status.label().into(),
            ];
            row.extend(line.exercises.iter().copied().map(sheet::cell));
            row.extend([line.unmarked.to_string(), days.to_string(), sheet::cell(Points::new(percent))]);
            row
        };
        sheet::write(folder, "grades.csv", &header, self.lines.iter().map(row))
    }

    /// How many students have each standing that any has.
    pub fn standings(&self) -> BTreeMap<Standing, usize> {
        let mut counts = BTreeMap::new();
        for line in &self.lines {
            *counts.entry(line.status).or_default() += 1;
        }
        counts
    }

    /// The totals that say how the class did, which a held one does not.
    pub fn totals(&self) -> impl Iterator<Item = Points> {
        self.lines.iter().filter(|line| line.status < Standing::Held).filter_map(|line| line.score)
    }

    /// Of [`Self::totals`], if there are any.
    pub fn mean_and_median(&self) -> Option<(f64, f64)> {
        let mut totals: Vec<Points> = self.totals().collect();
        totals.sort_unstable();
        let middle = *totals.get(totals.len() / 2)? + totals[(totals.len() - 1) / 2];
        let mean = totals.iter().copied().sum::<Points>().to_f64() / totals.len() as f64;
        Some((mean, middle.to_f64() / 2.0))
    }

    /// Sorts the notices, most urgent first, and writes `problems.csv`.
    pub fn write_notices(&mut self, folder: &Folder) -> Result<()> {
        self.notices.sort();
        self.notices.dedup();
        let row = |notice: &Notice| vec![notice.student.clone(), notice.topic.label().into(), notice.detail.clone()];
        sheet::write(folder, "problems.csv", &["student", "problem", "detail"], self.notices.iter().map(row))
    }
}

impl Desk<'_> {
    fn assess(&self, student: &Student) -> Result<Assessed> {
        let record =
            if student.hand_in.is_some() { Results::load(self.folder, &student.id)? } else { Results::default() };
        if student.hand_in.is_some() && self.syllabus.tasks.iter().any(|task| !record.exercises.contains_key(&task.id))
        {
            return Err(Error::Input(format!(
                "the record of {} went missing during the run; run the command again",
                student.id
            )));
        }
        let assessment = self.decisions.assess(student, &record);
        let grade = &assessment.grade;
        let json = serde_json::to_vec_pretty(grade).expect("a grade is plain data");
        let key = blake3::keyed_hash(blake3::hash(self.title.as_bytes()).as_bytes(), &json);
        let change = self.history.replace(grade, &json)?;
        self.folder.write_page(&student.feedback_page(), key, || Ok::<_, Error>((self.feedback)(grade)))?;
        let mut assessed = Assessed { assessment, key, change, notices: Vec::new(), candidates: Vec::new() };
        if assessed.assessment.grade.overridden.is_none() {
            self.note(student, &record, &mut assessed);
        }
        // A zero that was given for nothing handed in may have outlived its reason.
        let Assessment { grade, replaced, .. } = &assessed.assessment;
        if let Some((given, earned)) = grade.score.zip(*replaced).filter(|(given, earned)| given < earned) {
            let why = format!("overrides.csv sets the total to {given}, but the work earns {earned}");
            assessed.notices.push(Notice::new(Topic::Flagged, &student.id, why));
        }
        Ok(assessed)
    }

    /// Lists what is unsettled about a student's hand-in.
    fn note(&self, student: &Student, record: &Results, assessed: &mut Assessed) {
        let Assessed { assessment, notices, candidates, .. } = assessed;
        let notice = |topic, detail| Notice::new(topic, &student.id, detail);
        if student.hand_in.is_none() {
            return notices.push(notice(
                Topic::Absent,
                "on the roster, but not in the download; for a zero, use overrides.csv".into(),
            ));
        }
        let mut missing = Vec::new();
        for (task, standing) in self.syllabus.tasks.iter().zip(&assessment.standings) {
            let judged = &record.exercises[&task.id];
            let is_open = |notice: &Notice| notice.topic == Topic::Flagged || *standing >= Standing::Held;
            notices.extend(judged.notices(&student.id, &task.name).into_iter().filter(is_open));
            for (extension, file) in judged.files() {
                match file {
                    File::Missing => missing.push(format!("{}.{extension}", task.name)),
                    File::Ambiguous(paths) => {
                        candidates.extend(paths.iter().filter_map(|path| self.choices.offer(&student.id, task, path)))
                    }
                    File::Read { .. } | File::Unreadable(_) => {}
                }
            }
        }
        if !missing.is_empty() {
            let unused = if record.unused.is_empty() {
                String::new()
            } else {
                format!("; not used: {}", record.unused.join(", "))
            };
            notices.push(notice(Topic::Missing, format!("no {}{unused}", missing.join(", "))));
        }
        for scan in &record.scans {
            notices.extend(
                scan.copy
                    .as_ref()
                    .err()
                    .map(|why| notice(Topic::Flagged, format!("the scan {} was not copied: {why}", scan.path))),
            );
        }
        for (question, answer) in &assessment.answers {
            let file = self.decisions.questions[*question].file("csv");
            let why =
                |points| format!("{file} gives {points} to an earlier answer or scan; mark the row with {}", answer.id);
            notices
                .extend(answer.replies[0].outdated.as_ref().map(|mark| notice(Topic::ChangedAnswer, why(mark.points))));
        }
    }
}

/// Those whom an earlier run graded, and this one does not know.
fn gone(folder: &Folder, class: &Class) -> Vec<Notice> {
    let present: HashSet<String> = class.students.iter().map(|student| file_name(&student.id)).collect();
    let folders = folder.path("students").read_dir().into_iter().flatten().flatten();
    let names =
        folders.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name().to_string_lossy().into_owned());
    let why =
        "graded earlier, but not in this download, and so not in grades.csv; the old result stays under students/";
    names.filter(|name| !present.contains(name)).map(|name| Notice::new(Topic::Gone, &name, why)).collect()
}
