//! The late penalty, by Gradescope's record of the submission, so that a later regrade gives the same.

use anyhow::Context as _;
use grader_course::{Late, LatePolicy};
use serde::Deserialize;
use std::{fs, path::Path};

/// The parts of `submission_metadata.json` that matter here.
#[derive(Deserialize)]
struct Metadata {
    created_at: jiff::Timestamp,
    /// Several, for a group.
    #[serde(default)]
    users: Vec<User>,
}

#[derive(Deserialize)]
struct User {
    email: Option<String>,
    /// The student's number, which Gradescope's docs do not promise.
    sid: Option<serde_json::Value>,
}

impl User {
    fn is(&self, id: &str) -> bool {
        let known = [self.email.as_deref(), self.sid.as_ref().and_then(|sid| sid.as_str())];
        known.into_iter().flatten().any(|own| own.eq_ignore_ascii_case(id))
    }
}

/// `None` for work that is on time. A group has the latest extension of its members.
pub fn penalty(policy: &LatePolicy, metadata: &Path) -> anyhow::Result<Option<Late>> {
    let read = || Ok::<Metadata, anyhow::Error>(serde_json::from_slice(&fs::read(metadata)?)?);
    let Metadata { created_at, users } = read().with_context(|| format!("cannot read {}", metadata.display()))?;
    let extensions = policy.extensions.iter().filter(|(id, _)| users.iter().any(|user| user.is(id)));
    let deadline = extensions.map(|(_, deadline)| *deadline).max().unwrap_or(policy.deadline);
    let days = policy.days_late(deadline, policy.time_zone.to_datetime(created_at));
    Ok(policy.penalty(days))
}
