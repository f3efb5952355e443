//! Earlier results, and whose score has moved since and why.
//!
//! Before a result is replaced, it is copied to `history/N`, where N counts the runs that changed
//! any. N rises only when a run has finished, so a run that resumes compares with the same copies.

use crate::error::Result;
use crate::folder::file_name;
use crate::{Folder, Grade, Standing, sheet};
use grader_report::{CheckResult, ExerciseResult, Points, Status};

const COUNTER: &str = "state/regrades.json";

/// A score that moved.
#[derive(Clone, Debug)]
pub struct Change {
    /// The student's id.
    pub student: String,
    /// The total in the run before.
    pub before: Option<Points>,
    /// The total now.
    pub after: Option<Points>,
    /// The causes, with the checks that moved.
    pub why: String,
}

pub(crate) struct History<'a> {
    folder: &'a Folder,
    number: u32,
}

impl<'a> History<'a> {
    pub fn open(folder: &'a Folder) -> Result<Self> {
        Ok(Self { folder, number: folder.load(COUNTER)?.unwrap_or(0) + 1 })
    }

    /// Writes a student's `result.json`, and says how the score has moved.
    pub fn replace(&self, grade: &Grade, json: &[u8]) -> Result<Option<Change>> {
        let name = file_name(&grade.student);
        let (current, kept) = (format!("students/{name}/result.json"), format!("history/{}/{name}.json", self.number));
        let read = |name| std::fs::read(self.folder.path(name)).ok();
        let bytes = read(&kept).or_else(|| read(&current)).filter(|bytes| bytes != json);
        let earlier = bytes.as_ref().and_then(|bytes| serde_json::from_slice::<Grade>(bytes).ok());
        let earlier = earlier.filter(|earlier| (earlier.score, &earlier.exercises) != (grade.score, &grade.exercises));
        if let Some(bytes) = bytes.filter(|_| earlier.is_some()) {
            self.folder.write(&kept, &bytes)?;
        }
        self.folder.write(&current, json)?;
        Ok(earlier.and_then(|earlier| change(&earlier, grade)))
    }

    /// Ends the run. `changes.csv` always lists the last one that changed a result.
    pub fn close(self, changes: &[Change]) -> Result<()> {
        let own = format!("history/{}", self.number);
        if !self.folder.path(&own).exists() {
            return Ok(());
        }
        for name in [&format!("{own}/changes.csv"), "changes.csv"] {
            let row = |change: &Change| {
                vec![change.student.clone(), sheet::cell(change.before), sheet::cell(change.after), change.why.clone()]
            };
            sheet::write(self.folder, name, &["student", "before", "after", "why"], changes.iter().map(row))?;
        }
        self.folder.store(COUNTER, &self.number)
    }
}

fn change(earlier: &Grade, now: &Grade) -> Option<Change> {
    let mut reasons = Vec::new();
    for result in &now.exercises {
        let id = &result.id;
        let Some(old) = earlier.exercises.iter().find(|old| old.id == *id) else { continue };
        let causes =
            now.computed_from.get(id).zip(earlier.computed_from.get(id)).map(|(now, earlier)| now.differences(earlier));
        // After a fault, the sum of the checks is no score.
        let has_moved = old.score != result.score && !old.has_fault() && !result.has_fault();
        reasons.extend(has_moved.then(|| exercise_change(old, result, causes.unwrap_or_default())));
    }
    if reasons.is_empty() && earlier.score == now.score {
        return None;
    }
    let [was_absent, is_absent] = [earlier, now].map(|grade| grade.exercises.is_empty());
    let others = [
        (was_absent && !is_absent, "the work has come in"),
        (is_absent && !was_absent, "the work is no longer in the download"),
        (!is_absent && !was_absent && earlier.weights != now.weights, "the exercises or their weights changed"),
        (earlier.late != now.late, "the late penalty changed"),
        (earlier.overridden.is_some() || now.overridden.is_some(), "an override of the total"),
        (earlier.status == Standing::Fault, "the grader had failed"),
        (now.status == Standing::Fault, "the grader failed"),
    ];
    reasons.extend(others.into_iter().filter(|(holds, _)| *holds).map(|(_, why)| why.into()));
    Some(Change { student: now.student.clone(), before: earlier.score, after: now.score, why: reasons.join("; ") })
}

fn exercise_change(old: &ExerciseResult, new: &ExerciseResult, mut causes: Vec<&str>) -> String {
    let movement = format!("exercise {} went from {} to {}", new.id, old.score, new.score);
    let is_overridden =
        |result: &ExerciseResult| result.score != result.checks.iter().filter_map(|check| check.score).sum();
    if is_overridden(new) {
        return format!("{movement} because of an override");
    }
    causes.extend(is_overridden(old).then_some("its override changed"));
    let before = |check: &CheckResult| old.checks.iter().find(|old| old.name == check.name);
    let moved: Vec<_> =
        new.checks.iter().filter(|check| before(check).is_none_or(|old| old.score != check.score)).collect();
    let is_marked = |check: &CheckResult| check.status == Status::Marked;
    if moved.iter().any(|check| is_marked(check) || before(check).is_some_and(is_marked))
        || (moved.is_empty() && causes.is_empty())
    {
        causes.push("a mark or override changed");
    }
    let shown = |score: Option<Points>| score.map_or("none".into(), |score| score.to_string());
    let checks = moved.iter().map(|check| {
        format!("{}: {} to {}", check.name, shown(before(check).and_then(|old| old.score)), shown(check.score))
    });
    let checks = if moved.is_empty() { String::new() } else { format!(" ({})", checks.collect::<Vec<_>>().join(", ")) };
    let because = if causes.is_empty() { String::new() } else { format!(" because {}", causes.join(" and ")) };
    format!("{movement}{because}{checks}")
}
