//! `course.toml`.

use crate::Assignment;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What holds for a whole course.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// See [`crate::FORMAT_VERSION`].
    pub version: u32,
    /// The course's name.
    pub title: String,
    /// The grader's version that the course was verified on.
    pub grader: Option<String>,
    /// The Rust version that the course was verified on.
    pub rust: Option<String>,
    /// Whether this is the students' copy, which has recordings in place of solutions.
    #[serde(default)]
    pub handout: bool,
    /// CSV files, from the course's root, that replace a spec's default data of the same name.
    #[serde(default)]
    pub data: BTreeMap<String, PathBuf>,
    /// Named sets of exercises.
    #[serde(default)]
    pub assignments: BTreeMap<String, Assignment>,
}

impl Settings {
    /// The students' `course.toml`. Assignments stay behind, because extensions name students.
    pub fn for_handout(&self) -> String {
        let mut table = toml::Table::new();
        table.insert("version".into(), self.version.into());
        table.insert("handout".into(), true.into());
        let texts = [("title", Some(&self.title)), ("grader", self.grader.as_ref()), ("rust", self.rust.as_ref())];
        table.extend(texts.into_iter().filter_map(|(key, text)| Some((key.into(), text?.as_str().into()))));
        table.to_string()
    }

    /// Remarks on the versions in use that differ from those the course was verified on.
    pub fn version_notes(&self, grader: &str, rust: &str) -> Vec<String> {
        [("grader", &self.grader, grader), ("Rust", &self.rust, rust)]
            .into_iter()
            .filter_map(|(what, stated, used)| {
                // "1.95" covers 1.95.0 and 1.95.1.
                let stated = stated.as_ref().filter(|stated| !format!("{used}.").starts_with(&format!("{stated}.")))?;
                Some(format!("This course was verified on {what} {stated}, and you have {used}."))
            })
            .collect()
    }
}
