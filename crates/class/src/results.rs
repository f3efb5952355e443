//! The judge's results for one student, with what they were computed from. Only staff see these.

use crate::error::Result;
use crate::folder::file_name;
use crate::{Folder, Notice, Scan, Topic, digest};
use grader_report::{ExerciseResult, Kind, Status};
use grader_submission::Found;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One file, replaced whole, so that it is never half of two runs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Results {
    /// By id. Those of exercises that a run leaves out are kept.
    pub exercises: BTreeMap<String, Judged>,
    /// The PDFs and images that were handed in.
    pub scans: Vec<Scan>,
    /// A few of the files that no exercise took, in case one is the work under another name.
    pub(crate) unused: Vec<String>,
}

/// One exercise, as the judge left it: with hidden cases, and without marks.
#[derive(Debug, Serialize, Deserialize)]
pub struct Judged {
    /// What it was computed from.
    pub origin: Origin,
    /// The verdicts.
    pub result: ExerciseResult,
    /// The Rust file, for the search for copies.
    pub code: Option<String>,
}

/// Everything that decides a result. While it stays the same, so does the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The student's two files.
    pub files: [File; 2],
    /// A hash of the spec, solutions and data.
    pub spec: String,
    /// A hash of the secret seed.
    pub seed: String,
    /// Its version, and a hash of the program.
    pub grader: String,
    /// The version of Rust.
    pub toolchain: String,
}

/// What was found where a file should be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "it mirrors `Found`")]
pub enum File {
    Read { path: String, hash: String },
    Missing,
    Ambiguous(Vec<String>),
    Unreadable(String),
}

impl From<&Found> for File {
    fn from(found: &Found) -> Self {
        match found {
            Found::File { path, text } => Self::Read { path: path.clone(), hash: digest(text.as_bytes()) },
            Found::Missing => Self::Missing,
            Found::Ambiguous(paths) => Self::Ambiguous(paths.clone()),
            Found::Unreadable(why) => Self::Unreadable(why.clone()),
        }
    }
}

impl File {
    fn is_among(&self, candidates: &Self) -> bool {
        matches!((self, candidates), (Self::Read { path, .. }, Self::Ambiguous(paths)) if paths.contains(path))
    }
}

impl Origin {
    /// In what way this is not `earlier`.
    pub fn differences(&self, earlier: &Self) -> Vec<&'static str> {
        let changed = || self.files.iter().zip(&earlier.files).filter(|(now, earlier)| now != earlier);
        let all = [
            (changed().any(|(now, earlier)| now.is_among(earlier)), "one of several files was chosen"),
            (changed().any(|(now, earlier)| !now.is_among(earlier)), "the student's files changed"),
            (self.spec != earlier.spec, "the spec or solutions changed"),
            (self.seed != earlier.seed, "the seed changed"),
            (self.grader != earlier.grader, "the grader changed"),
            (self.toolchain != earlier.toolchain, "the Rust toolchain changed"),
        ];
        all.into_iter().filter_map(|(differs, why)| differs.then_some(why)).collect()
    }
}

impl Results {
    fn name(student: &str) -> String {
        format!("state/records/{}.json", file_name(student))
    }

    /// Empty for a student who has not been graded.
    pub fn load(folder: &Folder, student: &str) -> Result<Self> {
        Ok(folder.load(&Self::name(student))?.unwrap_or_default())
    }

    pub(crate) fn store(&self, folder: &Folder, student: &str) -> Result<()> {
        folder.store(&Self::name(student), self)
    }

    /// When a student's record was last written: a cheap way to watch others grade.
    pub fn written(folder: &Folder, student: &str) -> Option<std::time::SystemTime> {
        folder.path(&Self::name(student)).metadata().ok()?.modified().ok()
    }
}

impl Judged {
    /// The extension and state of each file that some check is about.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, &File)> {
        let is_asked_for = |extension| {
            let is_written = |kind| matches!(kind, Kind::Answer | Kind::Manual);
            self.result.checks.iter().any(|check| is_written(check.kind) == (extension == "md"))
        };
        ["rs", "md"].into_iter().zip(&self.origin.files).filter(move |(extension, _)| is_asked_for(*extension))
    }

    /// Whether the score could be low only because a file could not be chosen or read.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.files().any(|(_, file)| matches!(file, File::Ambiguous(_) | File::Unreadable(_)))
    }

    /// What a TA should know, but for missing files, which make one notice for the whole student.
    pub(crate) fn notices(&self, student: &str, name: &str) -> Vec<Notice> {
        let mut notices = Vec::new();
        // These name their file, and not the exercise, so that a damaged zip is listed once.
        for (extension, file) in self.files() {
            let (topic, detail) = match file {
                File::Ambiguous(paths) => {
                    let paths = paths.join(" and ");
                    (
                        Topic::Ambiguous,
                        format!("{paths} differ, and each could be {name}.{extension}; choose in choices.csv"),
                    )
                }
                File::Unreadable(why) => {
                    (Topic::Unreadable, format!("{why}; replace the file, or set a score in overrides.csv"))
                }
                File::Read { .. } | File::Missing => continue,
            };
            notices.push(Notice::new(topic, student, detail));
        }
        let notice = |topic, detail: &str| Notice::new(topic, student, format!("in {}, {detail}", self.result.id));
        let flags = self.result.flags.iter().filter(|_| !self.is_in_doubt());
        notices.extend(flags.map(|flag| notice(Topic::Flagged, flag)));
        let mut answers = self.result.checks.iter().filter_map(|check| check.answer.as_ref());
        if answers.any(|answer| answer.contains(char::REPLACEMENT_CHARACTER)) {
            notices.push(notice(Topic::Flagged, "the worksheet is not UTF-8, so letters are lost; save it as that"));
        }
        let first = |wanted: &[Status]| self.result.checks.iter().find(|check| wanted.contains(&check.status));
        notices.extend(
            first(&[Status::Fault])
                .map(|check| notice(Topic::Fault, &format!("{}; the next run tries again", check.message))),
        );
        let slow = first(&[Status::WallLimit, Status::BuildTimeLimit]);
        notices.extend(slow.map(|check| notice(Topic::Flagged, &format!("{} (tried twice)", check.message))));
        notices
    }
}
