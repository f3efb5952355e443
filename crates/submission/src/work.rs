//! Picks an exercise's two files from a submission, and reads them as text.

use crate::name::{self, Likeness, Part};
use crate::{Bundle, Entry, Error};

/// Far above an exercise's own limit on its source, which gives a verdict of its own.
const TEXT_MEGABYTES: u64 = 16;
/// With more candidates than this, none is read and a person chooses.
const MOST_CANDIDATES: usize = 32;

/// A student's files for one exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Work {
    /// The `.rs` file.
    pub code: Found,
    /// The `.md` file.
    pub worksheet: Found,
    /// Remarks for the student, such as a file accepted under another name.
    pub notes: Vec<String>,
}

/// The outcome of looking for one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// It is there.
    File {
        /// Its place in the submission.
        path: String,
        /// Its contents, decoded, with `\n` line ends.
        text: String,
    },
    /// Nothing has a name like it.
    Missing,
    /// These files differ, and each could be the one.
    Ambiguous(Vec<String>),
    /// Why it, or an archive that may hold it, cannot be read.
    Unreadable(String),
}

impl Found {
    /// The contents, if the file is there.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::File { text, .. } => Some(text),
            _ => None,
        }
    }
}

struct Candidate<'a> {
    entry: &'a Entry,
    text: Result<String, Error>,
}

impl Bundle {
    /// The files of the exercise with this id and name, such as `3.3` and `model_order`.
    pub fn work(&self, id: &str, name: &str) -> Work {
        self.work_with(id, name, &[])
    }

    /// As [`Self::work`], but a file that was given alone counts whatever its name.
    pub fn work_of_single_file(&self, id: &str, name: &str) -> Work {
        match self.files.as_slice() {
            [file] if self.is_single_file => self.work_with(id, name, &[&file.path]),
            _ => self.work(id, name),
        }
    }

    /// As [`Self::work`], but the files at the paths in `chosen` count whatever else is there.
    pub fn work_with(&self, id: &str, name: &str, chosen: &[&str]) -> Work {
        let mut notes = Vec::new();
        let [code, worksheet] = [Part::Code, Part::Worksheet].map(|part| self.find(part, id, name, chosen, &mut notes));
        Work { code, worksheet, notes }
    }

    fn find(&self, part: Part, id: &str, name: &str, chosen: &[&str], notes: &mut Vec<String>) -> Found {
        let wanted = format!("{name}.{}", part.extension());
        let (mut picked, mut same, mut loose) = (Vec::new(), Vec::new(), Vec::new());
        for entry in &self.files {
            let Some(stem) = part.stem(entry.file_name()) else {
                continue;
            };
            match name::likeness(&stem, id, name) {
                _ if chosen.contains(&entry.path.as_str()) => picked.push(entry),
                Some(Likeness::Same) => same.push(entry),
                // `3.2/ridge_path.rs` is not an attempt at a later exercise called `ridge`.
                Some(Likeness::Loose) if !is_in_other_exercise(entry, id) => loose.push(entry),
                _ => {}
            }
        }
        let ranks = if picked.is_empty() { [same, loose] } else { [picked, Vec::new()] };

        // The best rank that holds any work decides. An untouched starter counts only if there is nothing else.
        let mut untouched = None;
        for mut rank in ranks {
            if rank.len() > MOST_CANDIDATES {
                return Found::Ambiguous(rank.iter().take(MOST_CANDIDATES).map(|entry| entry.path.clone()).collect());
            }
            rank.sort_by_key(|entry| (entry.file_name() != wanted, entry.path.len()));
            let mut worked_on: Vec<Candidate> = Vec::new();
            for entry in rank {
                let candidate = Candidate { entry, text: read_text(entry) };
                match &candidate.text {
                    Ok(text) if is_untouched(part, text) => untouched = untouched.or(Some(candidate)),
                    Ok(text)
                        if worked_on
                            .iter()
                            .any(|other| other.text.as_ref().is_ok_and(|other| other.trim() == text.trim())) => {}
                    _ => worked_on.push(candidate),
                }
            }
            if worked_on.len() > 1 {
                return Found::Ambiguous(worked_on.iter().map(|candidate| candidate.entry.path.clone()).collect());
            }
            if let Some(candidate) = worked_on.pop() {
                return accept(candidate, part, &wanted, notes);
            }
        }
        match (untouched, self.closed.first()) {
            (_, Some(error)) => Found::Unreadable(error.to_string()),
            (Some(candidate), None) => accept(candidate, part, &wanted, notes),
            (None, None) => Found::Missing,
        }
    }
}

fn is_in_other_exercise(entry: &Entry, id: &str) -> bool {
    let is_id = |folder: &str| folder.contains('.') && folder.chars().all(|c| c == '.' || c.is_ascii_digit());
    entry.path.split('/').any(|folder| folder != id && is_id(folder))
}

fn accept(Candidate { entry, text }: Candidate, part: Part, wanted: &str, notes: &mut Vec<String>) -> Found {
    match text {
        Ok(text) => {
            if entry.file_name() != wanted {
                notes.push(format!("{} was taken as {wanted}.", entry.path));
            }
            if part == Part::Worksheet && text.contains(char::REPLACEMENT_CHARACTER) {
                notes.push(format!("Some letters of {} cannot be read. Save it as UTF-8.", entry.path));
            }
            Found::File { path: entry.path.clone(), text }
        }
        Err(error) => Found::Unreadable(error.to_string()),
    }
}

fn read_text(entry: &Entry) -> Result<String, Error> {
    let bytes = entry.read(TEXT_MEGABYTES)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(Error::new(&entry.path, "it is not plain text; save it as UTF-8"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Whether the file is still a starter or a blank worksheet, of this or an earlier version of the course.
fn is_untouched(part: Part, text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    match part {
        Part::Code => {
            let code = || lines.clone().filter(|line| !line.starts_with("//"));
            let count = |word| code().map(|line| line.matches(word).count()).sum::<usize>();
            let functions = count("fn ");
            code().next().is_none() || (functions > 0 && count("todo!(") == functions)
        }
        Part::Worksheet => {
            let mut blocks =
                lines.clone().zip(lines.clone().skip(1)).filter(|(line, _)| line.starts_with("```answer")).peekable();
            text.trim().is_empty() || (blocks.peek().is_some() && blocks.all(|(_, next)| next == "```"))
        }
    }
}

#[cfg(test)]
mod tests;
