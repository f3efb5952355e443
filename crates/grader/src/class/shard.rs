//! Parts of a class that separate processes grade, and the test that together they covered it.
//!
//! A shard leaves nothing but the usual records, each of which says what it was computed from.
//! So a merge trusts no list of finished shards: it compares every record with the files as they are now.

use super::run::{Pending, Run};
use crate::terminal::count;
use grader_class::Choices;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

/// How many parts the class was last split into. It only serves to name the missing ones.
const SPLIT: &str = "state/shards.json";
/// How many students a refusal names.
const LISTED: usize = 8;

/// The `number`th of `parts` parts, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub number: usize,
    parts: usize,
}

impl Shard {
    /// The shards that hold these students. Students are dealt in turn, so the parts are even.
    pub fn holding(backlog: &[Pending], parts: usize) -> BTreeSet<Self> {
        backlog.iter().map(|pending| Self::of(pending.position, parts)).collect()
    }

    fn of(position: usize, parts: usize) -> Self {
        Self { number: position % parts + 1, parts }
    }

    /// Grades those of its students who need it, and says how many did.
    pub fn grade(self, run: &Run) -> anyhow::Result<usize> {
        let _locks = run.folder.lock_shard(self.number)?;
        run.selection.remember(&run.folder)?;
        run.folder.store(SPLIT, &self.parts)?;
        let choices = run.choices()?;
        run.grade(&choices, &run.backlog(&choices, |position| Self::of(position, self.parts) == self)?)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, parts): (&str, &str)| Some(Self { number: number.parse().ok()?, parts: parts.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| (1..=shard.parts).contains(&shard.number));
        shard.ok_or("write it as 3/8, where the first number is from 1 to the second")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.parts)
    }
}

/// The students whose records are missing, or were computed from other things than this run has.
pub fn outstanding(run: &Run, choices: &Choices) -> anyhow::Result<Vec<Pending>> {
    let mut backlog = run.backlog(choices, |_| true)?;
    backlog.retain(|pending| pending.staleness.is_some());
    Ok(backlog)
}

/// Refuses to go on while any student is outstanding.
pub fn require_all(run: &Run, choices: &Choices) -> anyhow::Result<()> {
    let backlog = outstanding(run, choices)?;
    if backlog.is_empty() {
        return Ok(());
    }
    let advice = match run.folder.load::<usize>(SPLIT)?.filter(|&parts| parts > 0) {
        Some(parts) => {
            let shards = Vec::from_iter(Shard::holding(&backlog, parts).iter().map(Shard::to_string));
            format!("Run these shards again: {}", shards.join(" "))
        }
        None => "No shard has run on this folder".into(),
    };
    anyhow::bail!(
        "cannot merge, because results are missing or stale for {}:{}\n{advice}",
        count(backlog.len(), "student"),
        listing(run, &backlog)
    )
}

/// A line for each of the first few students, with the cause.
pub fn listing(run: &Run, backlog: &[Pending]) -> String {
    let line = |pending: &Pending| {
        format!("\n  {}: {}", run.class.students[pending.position].id, pending.staleness.as_deref().unwrap_or_default())
    };
    let more = (backlog.len() > LISTED).then(|| format!("\n  and {} more", backlog.len() - LISTED));
    backlog.iter().take(LISTED).map(line).chain(more).collect()
}
