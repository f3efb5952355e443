//! The files of one submission, with its zips opened.

use crate::entry::{self, Entry, Error, MOST_ENTRIES};
use std::path::Path;

/// How many zips may lie inside one another.
const DEEPEST: usize = 4;
/// What the zips inside zips of one submission may take in memory. Each counts as at least one megabyte.
const NESTED_MEGABYTES: u64 = 256;
/// Archives that may hold work but are not opened.
const OTHER_ARCHIVES: [&str; 8] = ["7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst"];

/// Everything that one student handed in.
#[derive(Default)]
pub struct Bundle {
    pub(crate) files: Vec<Entry>,
    /// What could not be looked into, and so may hold a file that seems to be missing.
    pub(crate) closed: Vec<Error>,
    pub(crate) is_single_file: bool,
}

impl Bundle {
    /// Lists a folder, a zip or one file. `path` itself may be a link, since the user named it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let real = path.canonicalize().map_err(|error| Error::new(path.display(), error))?;
        if real.is_dir() {
            return Ok(Self::of(Entry::walk(&real, "")?));
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            return Ok(Self::of(Entry::list_zip(path)?));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self { is_single_file: true, ..Self::of(Entry::walk(&real, &name)?) })
    }

    /// Takes these files, and the files of the zips among them.
    pub fn of(entries: Vec<Entry>) -> Self {
        let mut bundle = Self::default();
        bundle.add(entries, 0, &mut { NESTED_MEGABYTES });
        bundle.files.sort_by(|a, b| a.path.cmp(&b.path));
        bundle.closed.sort_by(|a, b| a.path.cmp(&b.path));
        bundle
    }

    /// Whether it was opened from one file that is not a zip.
    pub fn is_single_file(&self) -> bool {
        self.is_single_file
    }

    /// Every file, in the order of their paths.
    pub fn files(&self) -> &[Entry] {
        &self.files
    }

    fn add(&mut self, entries: Vec<Entry>, depth: usize, megabytes_left: &mut u64) {
        for entry in entries {
            if entry.path.split('/').any(entry::is_skipped) {
                continue;
            }
            match entry.extension().as_str() {
                "zip" if depth == DEEPEST => {
                    self.closed.push(Error::new(&entry.path, format!("zips are nested more than {DEEPEST} deep")));
                }
                "zip" if self.files.len() > MOST_ENTRIES => {
                    self.closed.push(Error::new("the submission", entry::too_many()))
                }
                "zip" => match entry.unzip(megabytes_left) {
                    Ok(inside) => self.add(inside, depth + 1, megabytes_left),
                    Err(error) => self.closed.push(error),
                },
                other if OTHER_ARCHIVES.contains(&other) => {
                    self.closed.push(Error::new(&entry.path, "only zip archives are opened"));
                }
                _ => {
                    // A link or a folder that cannot be listed may stand for a whole folder of work.
                    let may_be_folder = !entry.extension().chars().any(char::is_alphabetic);
                    self.closed.extend(entry.refusal().filter(|_| may_be_folder));
                    self.files.push(entry);
                }
            }
        }
    }
}
