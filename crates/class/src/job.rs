//! Brings one student's record up to date, redoing only what has changed.

use crate::error::Result;
use crate::results::{Judged, Origin};
use crate::scan::is_scan;
use crate::{Choices, Folder, HandIn, Results, Scan, Syllabus};
use grader_report::{ExerciseResult, settled};
use grader_submission::{Bundle, Found, Work};
use std::collections::BTreeSet;

/// A longer file is no exercise, and is not searched for copies.
const LONGEST_CODE: usize = 256 << 10;
const UNUSED_SHOWN: usize = 5;

/// What is to be done for one student.
pub struct Job<'a> {
    folder: &'a Folder,
    syllabus: &'a Syllabus,
    student: &'a str,
    bundle: Bundle,
    record: Results,
    /// Each with its place in the syllabus.
    to_judge: Vec<(usize, Work, Origin)>,
    stale: BTreeSet<&'static str>,
}

impl<'a> Job<'a> {
    /// Compares a hand-in with its record. It writes nothing.
    pub fn survey(
        folder: &'a Folder,
        syllabus: &'a Syllabus,
        choices: &Choices,
        student: &'a str,
        hand_in: &HandIn,
    ) -> Result<Self> {
        let (bundle, mut record) = (hand_in.open(), Results::load(folder, student)?);
        let (mut to_judge, mut stale, mut used) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for (position, task) in syllabus.tasks.iter().enumerate() {
            let work = bundle.work_with(&task.id, &task.name, &choices.among(&bundle, student, &task.id));
            for found in [&work.code, &work.worksheet] {
                if let Found::File { path, .. } = found {
                    used.insert(path.clone());
                }
            }
            let origin = Origin {
                files: [(&work.code).into(), (&work.worksheet).into()],
                spec: task.spec.clone(),
                seed: syllabus.seed.clone(),
                grader: syllabus.grader.clone(),
                toolchain: syllabus.toolchain.clone(),
            };
            let earlier = record.exercises.get(&task.id);
            stale.extend(earlier.map_or(vec!["not graded yet"], |judged| origin.differences(&judged.origin)));
            if earlier.is_none_or(|judged| judged.origin != origin || judged.result.has_fault()) {
                to_judge.push((position, work, origin));
            }
        }
        let unused = bundle.files().iter().filter(|entry| !used.contains(&entry.path) && !is_scan(entry));
        let mut unused: Vec<_> = unused.collect();
        unused.sort_by_key(|entry| entry.extension() != "rs");
        let unused: Vec<String> = unused.iter().take(UNUSED_SHOWN).map(|entry| entry.path.clone()).collect();
        let has_scans =
            Scan::all(&bundle, None)? == record.scans && record.scans.iter().all(|scan| scan.is_kept(folder));
        if stale.is_empty() && (!has_scans || unused != record.unused) {
            stale.insert("the hand-in's other files changed");
        }
        record.unused = unused;
        Ok(Self { folder, syllabus, student, bundle, record, to_judge, stale })
    }

    /// Why the record cannot be used as it is; `None` if it can. One with a fault can, as no grade.
    pub fn staleness(&self) -> Option<String> {
        (!self.stale.is_empty()).then(|| Vec::from_iter(self.stale.iter().copied()).join(", "))
    }

    /// The places in the syllabus of the exercises that need judging.
    pub fn tasks(&self) -> impl Iterator<Item = usize> {
        self.to_judge.iter().map(|(position, ..)| *position)
    }

    /// Whether there is nothing to do.
    pub fn is_done(&self) -> bool {
        self.stale.is_empty() && self.to_judge.is_empty()
    }

    /// Judges what is stale, by `judge(place in the syllabus, work)`, and stores the record.
    pub fn finish(mut self, judge: impl Fn(usize, &Work) -> ExerciseResult) -> Result<()> {
        for (position, work, origin) in self.to_judge {
            let result = settled(|| judge(position, &work));
            let code = work.code.text().filter(|code| code.len() <= LONGEST_CODE).map(String::from);
            self.record.exercises.insert(self.syllabus.tasks[position].id.clone(), Judged { origin, result, code });
        }
        self.record.scans = Scan::all(&self.bundle, Some(self.folder))?;
        self.record.store(self.folder, self.student)
    }
}
