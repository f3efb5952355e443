//! A file in a folder or in a zip, listed but not yet read.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

/// The most entries that one folder or zip may list. A Cargo project with its `target/` has a few thousand.
pub(crate) const MOST_ENTRIES: usize = 200_000;
pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Why something could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {path}: {cause}")]
pub struct Error {
    /// The file or folder.
    pub path: String,
    /// The reason, in plain words.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(path: impl ToString, cause: impl ToString) -> Self {
        Self { path: path.to_string(), cause: cause.to_string() }
    }
}

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

#[derive(Clone)]
enum Source {
    Disk(PathBuf),
    Zip(Arc<Mutex<ZipArchive<Box<dyn Seekable>>>>, usize),
    Refused(String),
}

/// One file of a folder or zip.
#[derive(Clone)]
pub struct Entry {
    /// Where it is, with `/` between the parts. It is only ever a label, never a place to write to.
    pub path: String,
    source: Source,
}

/// Whether a file or folder of this name is left by a tool and holds no work.
pub fn is_clutter(name: &str) -> bool {
    let hidden = name.starts_with('.') && !matches!(name, "." | "..");
    hidden || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

/// Whether nothing under this name is a student's work. A handout keeps pristine starters in `grader-config`.
pub(crate) fn is_skipped(name: &str) -> bool {
    is_clutter(name) || matches!(name, "target" | "grader-config")
}

const LINK: &str = "it is a symbolic link, and links are never followed";

impl Entry {
    /// The files of a folder at any depth, or the file itself, labelled from `label` on.
    /// What cannot be listed is kept, with its cause, as an entry that cannot be read.
    pub fn walk(root: &Path, label: &str) -> Result<Vec<Self>, Error> {
        let walk = WalkDir::new(root)
            .follow_root_links(false)
            .into_iter()
            .filter_entry(|item| item.depth() == 0 || !is_skipped(&item.file_name().to_string_lossy()));
        let mut entries = Vec::new();
        for item in walk {
            let (path, source) = match item {
                Ok(item) if item.file_type().is_dir() => continue,
                Ok(item) if item.file_type().is_file() => (item.path().to_owned(), Source::Disk(item.into_path())),
                Ok(item) if item.path_is_symlink() => (item.into_path(), Source::Refused(LINK.into())),
                Ok(item) => (item.into_path(), Source::Refused("it is not an ordinary file".into())),
                Err(error) => {
                    let cause = error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
                    (error.path().unwrap_or(root).to_owned(), Source::Refused(cause))
                }
            };
            let inside = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
            entries.push(Self { path: join(label, &inside), source });
            if entries.len() > MOST_ENTRIES {
                return Err(Error::new(root.display(), too_many()));
            }
        }
        Ok(entries)
    }

    /// The files of a zip on disk. Zips inside it stay closed.
    pub fn list_zip(path: &Path) -> Result<Vec<Self>, Error> {
        list_file(path, "").map_err(|cause| Error::new(path.display(), cause))
    }

    /// Stands for a folder that could not be listed.
    pub fn refused(label: &str, error: Error) -> Self {
        Self { path: label.into(), source: Source::Refused(error.cause) }
    }

    /// The same file, with `label` before its path.
    pub fn under(&self, label: &str) -> Self {
        Self { path: join(label, &self.path), source: self.source.clone() }
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// What follows the last dot of the name, in lower case.
    pub fn extension(&self) -> String {
        self.file_name().rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    /// The contents. Reading stops at the limit, whatever size a zip claims for the file.
    pub fn read(&self, most_megabytes: u64) -> Result<Vec<u8>, Error> {
        let most = most_megabytes * MEGABYTE;
        let mut bytes = Vec::new();
        let outcome = match &self.source {
            Source::Disk(path) => File::open(path)
                .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
                .map_err(|error| error.to_string()),
            Source::Zip(archive, index) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                archive.by_index(*index).map_err(describe).and_then(|file| match file.size() {
                    size if size > most => Ok(size as usize),
                    _ => file
                        .take(most + 1)
                        .read_to_end(&mut bytes)
                        .map_err(|error| format!("the zip is damaged ({error})")),
                })
            }
            Source::Refused(cause) => Err(cause.clone()),
        };
        match outcome {
            Ok(size) if size as u64 > most => {
                Err(Error::new(&self.path, format!("it is over the limit of {most_megabytes} MB")))
            }
            Ok(_) => Ok(bytes),
            Err(cause) => Err(Error::new(&self.path, cause)),
        }
    }

    pub(crate) fn refusal(&self) -> Option<Error> {
        match &self.source {
            Source::Refused(cause) if self.path.is_empty() => Some(Error::new("the folder", cause)),
            Source::Refused(cause) => Some(Error::new(&self.path, cause)),
            _ => None,
        }
    }

    /// The files of this zip. One that is inside another is held in memory, and is charged to `megabytes_left`.
    pub(crate) fn unzip(&self, megabytes_left: &mut u64) -> Result<Vec<Self>, Error> {
        let listed = match &self.source {
            Source::Disk(path) => list_file(path, &self.path),
            _ => {
                let bytes = self.read(*megabytes_left)?;
                *megabytes_left -= (bytes.len() as u64).div_ceil(MEGABYTE);
                list(Box::new(Cursor::new(bytes)), &self.path)
            }
        };
        listed.map_err(|cause| Error::new(&self.path, cause))
    }
}

fn list_file(path: &Path, label: &str) -> Result<Vec<Entry>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    list(Box::new(BufReader::new(file)), label)
}

fn list(reader: Box<dyn Seekable>, label: &str) -> Result<Vec<Entry>, String> {
    let archive = ZipArchive::new(reader).map_err(describe)?;
    if archive.len() > MOST_ENTRIES {
        return Err(too_many());
    }
    let directory = archive.metadata();
    let archive = Arc::new(Mutex::new(archive));
    let mut entries = Vec::new();
    for index in 0..directory.len() {
        let file = directory.entry(index).map_err(describe)?;
        if file.is_dir() {
            continue;
        }
        let source = if file.is_symlink() {
            Source::Refused(LINK.into())
        } else if file.encrypted() {
            Source::Refused("the zip has a password".into())
        } else {
            Source::Zip(Arc::clone(&archive), index)
        };
        // Some Windows tools write backslashes between the parts.
        let name = file.name().map_err(describe)?.replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
        entries.push(Entry { path: join(label, &parts.join("/")), source });
    }
    Ok(entries)
}

fn join(label: &str, inside: &str) -> String {
    match (label, inside) {
        ("", path) | (path, "") => path.to_owned(),
        _ => format!("{label}/{inside}"),
    }
}

pub(crate) fn too_many() -> String {
    format!("it holds more than {MOST_ENTRIES} files")
}

fn describe(error: ZipError) -> String {
    match error {
        ZipError::InvalidArchive(_) => "it is not a zip, or it is damaged or cut short".into(),
        other => other.to_string(),
    }
}
