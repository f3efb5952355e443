//! The TA's commands, on a course of one small exercise.

mod canvas;
mod intake;
mod marking;
mod moodle;
mod regrade;
mod survival;

use crate::fixture::{Run, grader, read, run, write};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

/// Earns the 3 points of the code.
pub const RIGHT: &str = "pub fn average(x: &[f64]) -> f64 { x.iter().sum::<f64>() / x.len() as f64 }\n";
/// The course's known mistake, which earns none.
pub const SUMMED: &str = "pub fn average(x: &[f64]) -> f64 { x.iter().sum() }\n";
pub const SPEC: &str = "grader-config/1.toml";
const MARKS: &str = "out/marks/1-why.csv";

const MANUAL: &str = "\n[[answer]]\nkey = 'why'\ntype = 'manual'\npoints = 2\nrubric = 'It must name outliers.'\n";
const ASSIGNMENT: &str = "
[assignments.hw1]
exercises = ['1']
weights = { 1 = 2.5 }
late = { deadline = '2027-03-25 23:59', time_zone = 'Asia/Jerusalem', percent_per_day = 10, cap_percent = 30 }
";

/// A worksheet that earns 1 point, and gives this reason for a person to mark out of 2.
fn worksheet(reason: &str) -> String {
    format!("```answer worked_average\n7/3\n```\n```answer why\n{reason}\n```\n")
}

fn zip<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The course, with the submissions in `in` and the results in `out`.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.run(&["new", "1", "means"]).exits(0);
        desk.append(SPEC, MANUAL);
        desk.append("solutions/1/means.md", "\nWhen does a mean mislead?\n\n```answer why\nWith outliers.\n```\n");
        desk.append("grader-config/course.toml", ASSIGNMENT);
        desk
    }

    /// With students `s0`, `s1` and so on, of whom every third is mistaken.
    pub fn with_students(count: usize) -> Self {
        let desk = Self::new();
        for number in 0..count {
            desk.hand_in(&format!("s{number}"), if number % 3 == 2 { SUMMED } else { RIGHT }, "Outliers.");
        }
        desk
    }

    pub fn hand_in(&self, student: &str, code: &str, reason: &str) {
        self.write(&format!("in/{student}/means.rs"), code);
        self.write(&format!("in/{student}/means.md"), worksheet(reason));
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        read(self.path(file))
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        write(self.path(file), contents);
    }

    fn append(&self, file: &str, more: &str) {
        self.write(file, self.read(file) + more);
    }

    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {text}");
        self.write(file, text.replacen(old, new, 1));
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        run(self.0.path(), arguments)
    }

    pub fn command(&self, options: &[&str]) -> Command {
        let mut command = grader(self.0.path());
        command.args(["grade", "in", "--out", "out"]).args(options);
        command
    }

    pub fn grade(&self, options: &[&str]) -> Run {
        Run::of(&mut self.command(options))
    }

    /// Moves the results to `earlier`, and leaves only their seed.
    pub fn start_over(&self) {
        std::fs::rename(self.path("out"), self.path("earlier")).unwrap();
        self.write("out/state/seed.json", self.read("earlier/state/seed.json"));
    }

    /// These columns of each row of a table, with `|` between them.
    pub fn rows(&self, file: &str, columns: &[&str]) -> Vec<String> {
        let mut table = csv::Reader::from_path(self.path(file)).unwrap();
        let rows = table.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
        rows.map(|row| Vec::from_iter(columns.iter().map(|&column| &*row[column])).join("|")).collect()
    }

    pub fn scores(&self) -> Vec<String> {
        self.rows("out/grades.csv", &["student", "score", "status"])
    }

    fn problems(&self) -> Vec<String> {
        self.rows("out/problems.csv", &["student", "problem"])
    }

    /// Types points and a comment into the student's last row of the marks.
    fn mark(&self, student: &str, points: &str, comment: &str) {
        let rows = self.rows(MARKS, &["student", "answer_id"]);
        let row = rows.iter().rfind(|row| row.starts_with(&format!("{student}|"))).unwrap().replace('|', ",");
        self.edit(MARKS, &format!("{row},,"), &format!("{row},{points},{comment}"));
    }

    /// Every file under a folder, with its contents.
    fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path(folder)).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.path().into(), std::fs::read(file.path()).unwrap())).collect()
    }
}
