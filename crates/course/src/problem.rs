//! Faults in a course, gathered so that its author sees all of them in one run.

use std::fmt;

/// What is wrong with a course. Each entry names its file and cause.
#[derive(Clone, Debug, Default, thiserror::Error)]
pub struct Problems(Vec<String>);

impl Problems {
    /// A single problem.
    pub fn one(problem: impl fmt::Display) -> Self {
        Self(vec![problem.to_string()])
    }

    /// Adds the problems that are not listed yet.
    pub fn add(&mut self, more: Self) {
        for problem in more.0 {
            if !self.0.contains(&problem) {
                self.0.push(problem);
            }
        }
    }

    /// The value, or `None` with its problems added.
    pub fn note<T>(&mut self, result: Result<T, Self>) -> Option<T> {
        result.map_err(|problems| self.add(problems)).ok()
    }

    /// The value, if nothing is wrong.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    /// The problems, one by one.
    pub fn list(&self) -> &[String] {
        &self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n\nerror: "))
    }
}

/// Says that `name` is no known `kind`, and offers the nearest one, or else all of them.
pub(crate) fn unknown<S: AsRef<str>>(kind: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let distance = |other: &String| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let offer = match known.iter().min_by_key(|other| distance(other)) {
        Some(nearest) if distance(nearest) <= name.len().div_ceil(3) => format!("did you mean `{nearest}`?"),
        Some(_) => format!("there are: {}", known.join(", ")),
        None => "there are none".into(),
    };
    format!("unknown {kind} `{name}`; {offer}")
}
