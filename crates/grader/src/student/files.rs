//! Where a student's files are, and changing them without losing any.

use crate::terminal::plain;
use anyhow::Context as _;
use grader_course::{Course, Exercise};
use grader_submission::{Bundle, Work};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Hidden, so that a copy kept there is never taken for the work, even in a zip of the whole course.
const STATE: &str = ".grader";

/// The folder that the student works in.
pub fn exercises(course: &Course) -> PathBuf {
    course.root.join("exercises")
}

/// The student's files for each of these exercises, as `check` finds them.
pub fn work(course: &Course, of: &[Exercise]) -> anyhow::Result<Vec<Work>> {
    let bundle = Bundle::open(&exercises(course))?;
    Ok(of.iter().map(|exercise| bundle.work(&exercise.id, &exercise.name)).collect())
}

/// The folder for backups, pages and the hints seen so far, which git ignores.
pub fn state(course: &Course) -> anyhow::Result<PathBuf> {
    let folder = course.root.join(STATE);
    if !folder.exists() {
        write(&folder.join(".gitignore"), "*\n")?;
    }
    Ok(folder)
}

/// A file's bytes, if there is such a file.
pub fn read(file: &Path) -> anyhow::Result<Option<Vec<u8>>> {
    match fs::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", file.display())),
    }
}

/// Writes a file and the folders above it. A full disk or a crash leaves the old file whole.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let name = file.file_name().unwrap_or_default().display();
    let draft = file.with_file_name(format!(".{name}.{}", std::process::id()));
    let written = fs::create_dir_all(file.parent().unwrap_or(file))
        .and_then(|()| fs::write(&draft, contents))
        .and_then(|()| fs::rename(&draft, file));
    if written.is_err() {
        // There may be no draft, and the error that matters is the first.
        fs::remove_file(&draft).ok();
    }
    written.with_context(|| format!("cannot write {}", file.display()))
}

/// The copies that one command keeps, in a folder that no other command writes to.
pub struct Backup<'a> {
    course: &'a Course,
    folder: Option<PathBuf>,
}

impl<'a> Backup<'a> {
    pub fn new(course: &'a Course) -> Self {
        Self { course, folder: None }
    }

    /// Writes `file`, after copying what it held, byte for byte. Gives the copy's path.
    pub fn replace(&mut self, file: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<Option<PathBuf>> {
        let mut copy = None;
        if let Some(old) = read(file)?.filter(|old| old != contents.as_ref()) {
            let name = Path::new(file.file_name().unwrap_or_default());
            let inside = file.strip_prefix(exercises(self.course)).unwrap_or(name);
            write(copy.insert(self.folder()?.join(inside)), old)?;
        }
        write(file, contents)?;
        Ok(copy)
    }

    /// Where the copies are, if any was made.
    pub fn location(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn folder(&mut self) -> anyhow::Result<&Path> {
        let folder = match self.folder.take() {
            Some(folder) => folder,
            None => {
                let all = state(self.course)?.join("backups");
                let time = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S-").to_string();
                fs::create_dir_all(&all)
                    .and_then(|()| tempfile::Builder::new().prefix(&time).rand_bytes(2).tempdir_in(&all))
                    .with_context(|| format!("cannot keep a copy of your work in {}", all.display()))?
                    .keep()
            }
        };
        Ok(self.folder.insert(folder))
    }
}

/// A path for the terminal: from the working directory, if it lies below it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    plain(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}

/// Accepts a path for `--out` only with this extension, so that a slip cannot overwrite a student's code.
pub fn ending_in(extension: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let path = PathBuf::from(text);
        let fits = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        fits.then_some(path).ok_or_else(|| format!("the name must end in .{extension}"))
    }
}
