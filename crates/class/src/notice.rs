//! What a TA must be told about a hand-in.

/// One line of `problems.csv`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Notice {
    /// What kind of thing it is.
    pub topic: Topic,
    /// Empty if it concerns no one student.
    pub student: String,
    /// The cause, and what to do.
    pub detail: String,
}

impl Notice {
    pub(crate) fn new(topic: Topic, student: &str, detail: impl Into<String>) -> Self {
        Self { topic, student: student.into(), detail: detail.into() }
    }
}

/// The kinds of notice, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each label explains its variant")]
pub enum Topic {
    Fault,
    Ambiguous,
    Unreadable,
    Duplicate,
    ChangedAnswer,
    NotExported,
    NotOnRoster,
    Stray,
    Gone,
    Late,
    Absent,
    Missing,
    Flagged,
}

impl Topic {
    /// As a TA reads it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Fault => "grader fault",
            Self::Ambiguous => "ambiguous",
            Self::Unreadable => "unreadable",
            Self::Duplicate => "duplicate",
            Self::ChangedAnswer => "answer changed",
            Self::NotExported => "not exported",
            Self::NotOnRoster => "not on the roster",
            Self::Stray => "stray file",
            Self::Gone => "no longer handed in",
            Self::Late => "lateness unknown",
            Self::Absent => "not handed in",
            Self::Missing => "missing file",
            Self::Flagged => "worth a look",
        }
    }
}
