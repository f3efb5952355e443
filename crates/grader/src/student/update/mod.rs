//! `grader update`: takes the instructor's fixes and new exercises, and keeps the student's work.
//!
//! The course's own files are replaced last. Until then they hold the starters that the work began
//! from, so an update that is cut short can simply be run again.

mod code;
mod worksheet;

use super::built_in;
use super::files::{self, Backup};
use crate::terminal::{self, BOLD, YELLOW, plain, wrapped};
use crate::{Context, Exit};
use anyhow::Context as _;
use grader_course::{CONFIG, Course, Exercise, Source};
use grader_submission::{Bundle, Found, is_clutter};
use std::fs::File;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const EXAMPLES: &str = "\
Examples:
  grader update ~/Downloads/handout.zip   a zip from the course's site
  grader update ../handout                or a folder
  grader update                           the built-in course, after installing a newer grader";

/// Far above any handout, unpacked.
const LARGEST_MEGABYTES: u128 = 512;
/// How deep in a download the handout's own folder is looked for.
const DEEPEST: usize = 2;

/// Take a newer handout, keeping all of your work
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder or zip [default: the course built into this grader]
    handout: Option<PathBuf>,
}

/// A student's file with the instructor's changes in it.
struct Merged {
    text: String,
    /// What the student must see to.
    remarks: Vec<String>,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    anyhow::ensure!(
        course.settings.handout,
        "{} is the instructor's course, and only a handout can be updated",
        course.root.display()
    );
    let scratch = tempfile::tempdir()?;
    let handout = match &arguments.handout {
        Some(path) => open(path, scratch.path())?,
        None => built_in::unpack(scratch.path())?,
    };
    anyhow::ensure!(handout.root != course.root, "that is the course you are in; name the newer handout");
    let incoming = handout.select(&[]).context("the handout is damaged, so nothing was changed")?;
    // An exercise whose own files are damaged is repaired as if it were new.
    let current: Vec<Exercise> = course.ids().iter().filter_map(|id| course.exercise(id).ok()).collect();
    let earlier = |new: &Exercise| current.iter().find(|old| old.id == new.id);
    anyhow::ensure!(
        handout.settings.title == course.settings.title
            || incoming.iter().any(|new| earlier(new).is_some_and(|old| old.name == new.name)),
        "that handout is of another course, \"{}\", so nothing was changed",
        handout.settings.title
    );

    let mut backup = Backup::new(&course);
    let mut lines = Vec::new();
    for new in &incoming {
        let details = update_work(&course, earlier(new), new, &mut backup)?;
        let change = match earlier(new) {
            None if !course.ids().contains(&new.id) => "new",
            Some(old) if old.fingerprint() == new.fingerprint() && details.is_empty() => continue,
            _ => "updated",
        };
        lines.push(format!("{BOLD}{} {}:{BOLD:#} {change}", plain(&new.id), plain(&new.title)));
        lines.extend(details);
    }
    copy_config(&handout, &course)?;
    lines.extend(update_manifest(&course, &current, &mut backup)?);

    if lines.is_empty() {
        lines.push("Everything is up to date.".into());
    }
    if let Some(folder) = backup.location() {
        lines.push(format!("\nYour files as they were are kept in {}", files::shown(folder)));
    }
    terminal::print(&(lines.join("\n") + "\n"))?;
    Ok(Exit::Done)
}

/// The handout in a folder or zip, which may have a folder or two around it.
fn open(path: &Path, scratch: &Path) -> anyhow::Result<Course> {
    let name = path.display();
    let folder = if path.is_dir() {
        path
    } else {
        unzip(path, scratch).with_context(|| format!("cannot use {name} as a folder or a zip"))?;
        scratch
    };
    let mut inside = WalkDir::new(folder).max_depth(DEEPEST).into_iter();
    let mut roots = Vec::new();
    while let Some(entry) = inside.next().transpose()? {
        if Course::root_above(entry.path()) == Some(entry.path()) {
            roots.push(entry.into_path());
            inside.skip_current_dir();
        }
    }
    anyhow::ensure!(roots.len() < 2, "{name} holds several courses; name one of them");
    let root = roots.first().with_context(|| format!("{name} is not a handout: it has no {CONFIG}/course.toml"))?;
    let handout = Course::open(root)?;
    anyhow::ensure!(
        handout.settings.handout,
        "{name} is an instructor's course; `grader handout` makes a handout of it"
    );
    Ok(handout)
}

fn unzip(path: &Path, into: &Path) -> anyhow::Result<()> {
    let mut zip = zip::ZipArchive::new(File::open(path)?)?;
    let is_small = zip.decompressed_size().is_none_or(|size| size <= LARGEST_MEGABYTES << 20);
    anyhow::ensure!(is_small, "it holds more than {LARGEST_MEGABYTES} MB");
    Ok(zip.extract(into)?)
}

/// Brings the student's files up to the new starters, and says what was done to each.
fn update_work(
    course: &Course,
    old: Option<&Exercise>,
    new: &Exercise,
    backup: &mut Backup,
) -> anyhow::Result<Vec<String>> {
    let folder = files::exercises(course);
    let began_as = old.unwrap_or(new);
    let work = Bundle::open(&folder).ok().map(|bundle| bundle.work(&new.id, &began_as.name));
    let mut lines = Vec::new();
    for (path, starter) in new.student_files()? {
        let is_code = path.ends_with(".rs");
        let base = if is_code { began_as.starter()? } else { began_as.blank_worksheet()? };
        // The work may be under another name, by the student's doing or the instructor's.
        let source = match work.as_ref().map(|work| if is_code { &work.code } else { &work.worksheet }) {
            Some(Found::File { path, .. }) if folder.join(path).is_file() => path,
            _ => &path,
        };
        let is_renamed = began_as.name != new.name;
        let target = if is_renamed { &path } else { source };
        let file = folder.join(target);
        let name = files::shown(&file);
        let ours = match Source::find(&folder, source)? {
            Some(_) if base == starter && !is_renamed => continue,
            Some(ours) if ours.text != base => ours.text,
            _ => {
                // An untouched starter needs no copy, but a file that is in a renamed one's way does.
                if is_renamed { backup.replace(&file, starter).map(drop) } else { files::write(&file, starter) }?;
                lines.push(format!("  wrote {name}"));
                continue;
            }
        };
        let merge = if is_code { code::merge } else { worksheet::merge };
        // Bytes that could not be decoded would not survive being written back.
        let can_rewrite = !ours.contains(char::REPLACEMENT_CHARACTER) && !file.is_symlink();
        match merge(&base, &ours, &starter).filter(|_| can_rewrite) {
            Some(Merged { text, remarks }) => {
                if text != ours || is_renamed {
                    backup.replace(&file, text)?;
                    lines.push(format!("  merged the changes into {name}, around your work"));
                }
                lines.extend(remarks.iter().flat_map(|remark| wrapped(remark, "  note: ", YELLOW)));
            }
            None => {
                let remark = format!(
                    "{name} is left as it is, because it could not be merged safely. Compare it with {CONFIG}/starters/{path}."
                );
                lines.extend(wrapped(&remark, "  note: ", YELLOW));
            }
        }
    }
    Ok(lines)
}

/// Exercises that the handout lacks stay, since it may hold only one week's.
fn copy_config(handout: &Course, course: &Course) -> anyhow::Result<()> {
    let walk = WalkDir::new(handout.root.join(CONFIG)).into_iter();
    for entry in walk.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let file = course.root.join(entry.path().strip_prefix(&handout.root)?);
            let new = files::read(entry.path())?.unwrap_or_default();
            if files::read(&file)?.as_ref() != Some(&new) {
                files::write(&file, new)?;
            }
        }
    }
    Ok(())
}

/// Lists new exercises for Cargo. What the student added, such as a dependency for their tests, stays.
fn update_manifest(course: &Course, before: &[Exercise], backup: &mut Backup) -> anyhow::Result<Option<String>> {
    let file = files::exercises(course).join("Cargo.toml");
    let base = grader_course::manifest(before);
    let course = Course::open(&course.root)?;
    let after: Vec<Exercise> = course.ids().iter().filter_map(|id| course.exercise(id).ok()).collect();
    let theirs = grader_course::manifest(&after);
    match Source::find(&course.root, "exercises/Cargo.toml")? {
        Some(_) if base == theirs => Ok(None),
        Some(ours) if ours.text != base => {
            let tables =
                theirs.split("\n\n").filter(|table| table.starts_with("[[test]]") && !ours.text.contains(table.trim()));
            let added: String = tables.map(|table| format!("\n{}\n", table.trim())).collect();
            let copy = backup.replace(&file, ours.text + &added)?;
            Ok(copy.map(|_| format!("Added the new exercises to your {}.", files::shown(&file))))
        }
        _ => files::write(&file, theirs).map(|()| None),
    }
}
