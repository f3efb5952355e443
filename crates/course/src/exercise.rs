//! The files of one exercise, and what is derived from them without running anything.

use crate::course::stems;
use crate::spec::Spec;
use crate::{CONFIG, Course, Problems, Source, worksheet};
use grader_runner::Limits;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// One exercise, read but not yet validated: see [`Exercise::plan`].
#[derive(Clone, Debug)]
pub struct Exercise {
    /// Such as `3.3`.
    pub id: String,
    /// The stem of the student's files, such as `model_order`.
    pub name: String,
    /// For people.
    pub title: String,
    /// Stepped hints, by function or answer key.
    pub hints: BTreeMap<String, Vec<String>>,
    /// What the student's code may use.
    pub limits: Limits,
    /// The course's folder.
    pub root: PathBuf,
    /// The spec's file.
    pub spec_file: Source,
    /// The functions that formulas call as `helper.f`.
    pub helpers: Option<Source>,
    /// `None` in a handout.
    pub solutions: Option<Solutions>,
    pub(crate) spec: Spec,
    pub(crate) data_files: BTreeMap<String, PathBuf>,
    fingerprint: blake3::Hash,
}

/// What only the staff have.
#[derive(Clone, Debug)]
pub struct Solutions {
    /// The solved Rust file, unless the exercise is all written answers.
    pub code: Option<Source>,
    /// The solved worksheet, unless the exercise is all code.
    pub worksheet: Option<Source>,
    /// More functions for formulas to call as `solution.f`.
    pub private: Option<Source>,
    /// Other right methods, each laid over the solution, that must agree on a case for it to count.
    pub screening: Vec<Source>,
    /// Right solutions that take no part in screening.
    pub independent: Vec<Source>,
    /// Known mistakes, each laid over the solution.
    pub mistakes: Vec<Source>,
    pub(crate) snapshots: Vec<Source>,
}

impl Solutions {
    fn load(root: &Path, id: &str, name: &str) -> Result<Self, Problems> {
        let find = |file: &str| Source::find(root, &format!("solutions/{id}/{file}"));
        let all = |folder: String, extension: &str| -> Result<Vec<Source>, Problems> {
            let read = |stem: &String| Source::read(root, &format!("{folder}/{stem}.{extension}"));
            stems(&root.join(&folder), extension)?.iter().map(read).collect()
        };
        let solutions = Self {
            code: find(&format!("{name}.rs"))?,
            worksheet: find(&format!("{name}.md"))?,
            private: find("private.rs")?,
            screening: all(format!("solutions/{id}/screening"), "rs")?,
            independent: all(format!("solutions/{id}/independent"), "rs")?,
            mistakes: all(format!("solutions/{id}/mistakes"), "rs")?,
            snapshots: all(format!("{CONFIG}/snapshots/{id}"), "snap")?,
        };
        if solutions.code.is_none() && solutions.worksheet.is_none() {
            return Err(Problems::one(format!(
                "exercise {id} has no solution: write solutions/{id}/{name}.rs or {name}.md"
            )));
        }
        Ok(solutions)
    }

    /// The files that decide a grade.
    fn decisive(&self) -> impl Iterator<Item = &Source> {
        let single = [&self.code, &self.worksheet, &self.private].into_iter().flatten();
        single.chain(&self.screening).chain(&self.mistakes).chain(&self.snapshots)
    }
}

impl Exercise {
    pub(crate) fn load(course: &Course, id: &str) -> Result<Self, Problems> {
        let root = &course.root;
        let spec_file = Source::read(root, &format!("{CONFIG}/{id}.toml"))?;
        let spec: Spec = spec_file.parse()?;
        spec_file.require_version(spec.version.into())?;
        let name = spec.name.to_string();
        if !Self::is_valid_name(&name) {
            let rule = "a name is lower-case letters, digits and underscores, and starts with a letter";
            return Err(spec_file.problem_at(spec.name.span(), rule));
        }
        let data = course.settings.data.iter().filter(|(name, _)| spec.data.contains_key(*name));
        let texts = |hints: &Vec<crate::spec::Text>| hints.iter().map(ToString::to_string).collect();
        let mut exercise = Self {
            id: id.into(),
            title: spec.title.clone(),
            hints: spec.hints.iter().map(|(subject, hints)| (subject.clone(), texts(hints))).collect(),
            limits: spec.limits,
            root: root.clone(),
            helpers: Source::find(root, &format!("{CONFIG}/helpers/{id}.rs"))?,
            solutions: (!course.settings.handout).then(|| Solutions::load(root, id, &name)).transpose()?,
            data_files: data.map(|(name, file)| (name.clone(), root.join(file))).collect(),
            fingerprint: [0; 32].into(),
            name,
            spec_file,
            spec,
        };
        exercise.fingerprint = exercise.hash_files()?;
        Ok(exercise)
    }

    /// Whether `name` can be the stem of a student's files, and so the name of a crate.
    pub fn is_valid_name(name: &str) -> bool {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
    }

    fn hash_files(&self) -> Result<blake3::Hash, Problems> {
        let mut hasher = blake3::Hasher::new();
        let mut add = |bytes: &[u8]| {
            hasher.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
        };
        let solutions = self.solutions.iter().flat_map(Solutions::decisive);
        for source in [&self.spec_file].into_iter().chain(&self.helpers).chain(solutions) {
            add(source.path.as_bytes());
            add(source.text.as_bytes());
        }
        let recording = self.solutions.is_none().then(|| self.root.join(self.recording_path()));
        for file in self.data_files.values().chain(&recording) {
            add(&std::fs::read(file)
                .map_err(|error| Problems::one(format!("cannot read {}: {error}", file.display())))?);
        }
        Ok(hasher.finalize())
    }

    /// Changes whenever a file that can move a grade does.
    pub fn fingerprint(&self) -> blake3::Hash {
        self.fingerprint
    }

    /// Where a handout keeps the visible cases, from its root.
    pub fn recording_path(&self) -> String {
        format!("{CONFIG}/recordings/{}.bin", self.id)
    }

    /// The student's Rust file as it is handed out; empty if the exercise has none.
    pub fn starter(&self) -> Result<String, Problems> {
        match self.solutions.as_ref().map(|solutions| &solutions.code) {
            Some(Some(code)) => grader_runner::starter(&code.text).map_err(|error| code.rust_problem(&error)),
            Some(None) => Ok(String::new()),
            None => self.pristine("rs"),
        }
    }

    /// The worksheet as it is handed out; empty if the exercise has none.
    pub fn blank_worksheet(&self) -> Result<String, Problems> {
        match self.solutions.as_ref().map(|solutions| &solutions.worksheet) {
            Some(Some(solved)) => worksheet::blank(&solved.text).map_err(|(span, why)| solved.problem_at(span, why)),
            Some(None) => Ok(String::new()),
            None => self.pristine("md"),
        }
    }

    /// The files that a student starts from, each as `ID/NAME.ext` and its text.
    pub fn student_files(&self) -> Result<Vec<(String, String)>, Problems> {
        let files = [("rs", self.starter()?), ("md", self.blank_worksheet()?)];
        let present = files.into_iter().filter(|(_, text)| !text.is_empty());
        Ok(present.map(|(extension, text)| (format!("{}/{}.{extension}", self.id, self.name), text)).collect())
    }

    fn pristine(&self, extension: &str) -> Result<String, Problems> {
        let path = format!("{CONFIG}/starters/{}/{}.{extension}", self.id, self.name);
        Ok(Source::find(&self.root, &path)?.map(|source| source.text).unwrap_or_default())
    }

    /// How a person should mark this answer.
    pub fn rubric(&self, key: &str) -> Option<&str> {
        self.spec.answer.iter().find(|answer| *answer.key == *key)?.rubric.as_deref()
    }

    /// Whether students are told before the deadline if this answer is right.
    pub fn is_practice(&self, key: &str) -> bool {
        self.spec.answer.iter().any(|answer| *answer.key == *key && answer.practice)
    }

    /// The students' spec: no check, formula or mistake, which their recording replaces.
    pub fn spec_for_handout(&self) -> String {
        let mut table = toml::Table::new();
        table.insert("version".into(), self.spec.version.into());
        table.insert("name".into(), self.name.as_str().into());
        table.insert("title".into(), self.title.as_str().into());
        table.insert("hints".into(), self.hints.clone().into());
        if self.limits != Limits::default() {
            table.extend(toml::Value::try_from(self.limits).map(|limits| ("limits".into(), limits)));
        }
        table.to_string()
    }
}
