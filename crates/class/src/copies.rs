//! The pairs of students whose work shares rare things. Nothing here touches a score.

use crate::error::Result;
use crate::{Assigned, Class, Folder, Judged, Results, Student};
use grader_report::{Kind, Status};
use grader_similarity::{Fingerprint, Pair, Submission};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// Two students, and what they share.
pub struct Resemblance<'a> {
    /// In the order of their ids.
    pub students: [&'a Student; 2],
    /// From 0 to 1. It orders pairs, and is not a probability.
    pub score: f64,
    /// The strongest first.
    pub exercises: Vec<Overlap<'a>>,
}

/// What two students share in one exercise.
pub struct Overlap<'a> {
    /// The exercise.
    pub task: &'a Assigned,
    /// The matching lines and answers.
    pub pair: Pair,
    /// The two Rust files; empty where there is none.
    pub code: [String; 2],
}

impl<'a> Resemblance<'a> {
    /// The `most` strongest pairs. `starters` are in the order of `tasks`.
    pub fn rank(
        folder: &Folder,
        class: &'a Class,
        tasks: &'a [Assigned],
        starters: &[String],
        most: usize,
    ) -> Result<Vec<Self>> {
        // The members of a group are meant to be alike, so one stands for all.
        let mut seen = HashSet::new();
        let is_author = |student: &&Student| student.hand_in.as_ref().is_some_and(|own| seen.insert(Arc::as_ptr(own)));
        let authors: Vec<&Student> = class.students.iter().filter(is_author).collect();
        let judged = |student: &Student, task: &Assigned| -> Result<Option<Judged>> {
            Ok(Results::load(folder, &student.id)?.exercises.remove(&task.id))
        };
        let mut by_students = BTreeMap::<_, Vec<_>>::new();
        for (task, starter) in tasks.iter().zip(starters) {
            let read = |student: &&Student| Ok(judged(student, task)?.map(submission).unwrap_or_default());
            let submissions: Vec<Submission> = authors.par_iter().map(read).collect::<Result<_>>()?;
            for pair in grader_similarity::pairs(starter, &submissions, most) {
                let overlap = Overlap { task, pair, code: Default::default() };
                by_students.entry([overlap.pair.left, overlap.pair.right]).or_default().push(overlap);
            }
        }
        let combine = |(positions, mut exercises): ([usize; 2], Vec<Overlap<'a>>)| {
            exercises.sort_by(|a, b| b.pair.score.total_cmp(&a.pair.score));
            // Each further exercise closes part of the gap to 1.
            let score = 1.0 - exercises.iter().map(|overlap| 1.0 - overlap.pair.score).product::<f64>();
            Self { students: positions.map(|position| authors[position]), score, exercises }
        };
        let mut ranked: Vec<Self> = by_students.into_iter().map(combine).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked.truncate(most);
        for Self { students, exercises, .. } in &mut ranked {
            for overlap in exercises {
                for (code, student) in overlap.code.iter_mut().zip(*students) {
                    *code = judged(student, overlap.task)?.and_then(|judged| judged.code).unwrap_or_default();
                }
            }
        }
        Ok(ranked)
    }
}

fn submission(Judged { code, result, .. }: Judged) -> Submission {
    // Copied, since collecting in place would keep the room of all the checks, for every student.
    let wrong = result
        .checks
        .iter()
        .filter(|check| check.kind == Kind::Answer && matches!(check.status, Status::Failed | Status::Unreadable));
    Submission {
        code: code.as_deref().map(Fingerprint::of).unwrap_or_default(),
        wrong_answers: wrong.filter_map(|check| Some((check.subject.clone(), check.answer.clone()?))).collect(),
    }
}
