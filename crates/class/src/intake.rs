//! Splits a download into hand-ins, without reading or unpacking any.

mod names;

use crate::error::{Error, Result};
use crate::{Notice, Topic};
use grader_submission::{Bundle, Entry, is_clutter};
use names::Owner;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A system whose downloads and grade files are understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are names")]
pub enum Lms {
    Canvas,
    Moodle,
}

/// A file or folder at the top of a download.
struct Item {
    name: String,
    is_file: bool,
    files: Files,
}

enum Files {
    /// Listed only when its turn comes, so that a large class takes little memory.
    OnDisk(PathBuf),
    /// With their paths from the item on.
    Listed(Vec<Entry>),
}

/// All that came in under one id.
pub struct HandIn {
    pub(crate) id: String,
    pub(crate) name: String,
    /// Whose kind of id that is.
    pub(crate) lms: Option<Lms>,
    /// Canvas's flag.
    pub(crate) is_late: bool,
    parts: Vec<(String, Item)>,
}

impl HandIn {
    /// Its files. What cannot be listed is in the bundle as such.
    pub fn open(&self) -> Bundle {
        let mut entries = Vec::new();
        for (label, item) in &self.parts {
            match &item.files {
                Files::OnDisk(path) => {
                    entries.extend(Entry::walk(path, label).unwrap_or_else(|error| vec![Entry::refused(label, error)]))
                }
                Files::Listed(listed) => entries.extend(listed.iter().map(|entry| entry.under(label))),
            }
        }
        Bundle::of(entries)
    }
}

/// The hand-ins of a class, in the order of their ids.
pub struct Download {
    pub(crate) hand_ins: Vec<HandIn>,
    pub(crate) notices: Vec<Notice>,
}

impl Download {
    /// Reads a folder or a zip. `exercises` are the course's ids, which tell a student's folder from a class's.
    pub fn open(path: &Path, pattern: Option<&str>, exercises: &[String]) -> Result<Self> {
        if pattern.is_some_and(|pattern| !pattern.contains("{id}")) {
            return Err(Error::Input("--pattern must hold {id}, as in 'hw3_{id}'".into()));
        }
        let items = if path.is_dir() { list_folder(path)? } else { list_zip(path, exercises)? };
        let is_canvas = is_canvas(&items);
        let (mut hand_ins, mut notices) = (BTreeMap::<String, HandIn>::new(), Vec::new());
        for item in items {
            let Some((owner, lms)) = owner_of(&item, pattern, is_canvas) else {
                let why = format!(
                    "{} was not graded, because its name gives no student; put it in a folder named for one",
                    item.name
                );
                notices.push(Notice::new(Topic::Stray, "", why));
                continue;
            };
            let Owner { id, name, is_late, mut label } = owner;
            let new = || HandIn { id: id.clone(), name: name.clone(), lms, is_late, parts: Vec::new() };
            let hand_in = hand_ins.entry(id.clone()).or_insert_with(new);
            let is_one_upload = lms.is_some() && hand_in.lms == lms && hand_in.name == name;
            if let Some((_, first)) = hand_in.parts.first().filter(|_| !is_one_upload) {
                let why = format!(
                    "both {} and {} have this id; where their files differ, a TA chooses",
                    first.name, item.name
                );
                notices.push(Notice::new(Topic::Duplicate, &id, why));
            }
            // A TA must be able to tell two files apart by their paths.
            if hand_in.parts.iter().any(|(taken, _)| *taken == label) {
                label = if item.is_file { format!("{}/{label}", hand_in.parts.len() + 1) } else { item.name.clone() };
            }
            hand_in.is_late |= is_late;
            hand_in.parts.push((label, item));
        }
        if hand_ins.is_empty() {
            return Err(Error::in_file(
                path,
                "it holds no hand-in. Give a folder or zip with one folder or zip per student, or a Canvas or Moodle download",
            ));
        }
        Ok(Self { hand_ins: hand_ins.into_values().collect(), notices })
    }
}

fn owner_of(item: &Item, pattern: Option<&str>, is_canvas: bool) -> Option<(Owner, Option<Lms>)> {
    let moodle = names::moodle(&item.name);
    if let Some(pattern) = pattern {
        let owner = names::by_pattern(pattern, &item.name, item.is_file)?;
        return Some(match moodle {
            Some(Owner { label, .. }) => (Owner { label, ..owner }, Some(Lms::Moodle)),
            None => (owner, None),
        });
    }
    let canvas = || names::canvas(&item.name).filter(|_| is_canvas && item.is_file);
    (moodle.map(|owner| (owner, Some(Lms::Moodle))))
        .or_else(|| Some((canvas()?, Some(Lms::Canvas))))
        .or_else(|| Some((names::plain(&item.name, item.is_file)?, None)))
}

/// Whether most hand-ins have Canvas's names. `ex_3_2_ada.zip` looks like one, but Canvas never uses a pair of numbers twice.
fn is_canvas(items: &[Item]) -> bool {
    let (mut zips, mut fitting, mut others) = (BTreeSet::new(), 0, 0);
    for item in items {
        let is_plain = names::plain(&item.name, item.is_file).is_some();
        match names::canvas(&item.name).filter(|_| item.is_file) {
            Some(owner) if is_plain && !zips.insert(item.name.strip_suffix(&owner.label)) => return false,
            Some(_) => fitting += 1,
            None => others += usize::from(is_plain && item.is_file),
        }
    }
    fitting > others
}

fn list_folder(path: &Path) -> Result<Vec<Item>> {
    let unreadable = |error| Error::in_file(path, error);
    let mut items = Vec::new();
    for entry in path.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        // Replacing bytes that are not UTF-8 would give two students one id.
        let name =
            entry.file_name().into_string().unwrap_or_else(|name| name.as_encoded_bytes().escape_ascii().to_string());
        let kind = entry.file_type().map_err(unreadable)?;
        let is_file = kind.is_file() || (kind.is_symlink() && names::plain(&name, true).is_some());
        if !is_clutter(&name) {
            items.push(Item { name, is_file, files: Files::OnDisk(entry.path()) });
        }
    }
    items.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(items)
}

fn list_zip(path: &Path, exercises: &[String]) -> Result<Vec<Item>> {
    let mut items = split(Entry::list_zip(path)?);
    // Zipping a class's folder puts that folder round the hand-ins.
    while let [Item { name, is_file: false, files: Files::Listed(entries) }] = &items[..] {
        let inside = split(entries.clone());
        let is_work = |item: &Item| {
            let is_source = item.name.to_lowercase().ends_with(".rs")
                && names::canvas(&item.name).is_none()
                && names::moodle(&item.name).is_none();
            is_source || exercises.contains(&item.name) || matches!(&*item.name, "exercises" | "Cargo.toml")
        };
        if names::moodle(name).is_some() || inside.iter().any(is_work) {
            break;
        }
        items = inside;
    }
    Ok(items)
}

/// Groups entries by the first part of their paths.
fn split(entries: Vec<Entry>) -> Vec<Item> {
    let mut groups: BTreeMap<(String, bool), Vec<Entry>> = BTreeMap::new();
    for mut entry in entries {
        let path = std::mem::take(&mut entry.path);
        let (name, rest) = path.split_once('/').unwrap_or((&path, ""));
        if !is_clutter(name) {
            entry.path = rest.into();
            groups.entry((name.into(), rest.is_empty())).or_default().push(entry);
        }
    }
    groups.into_iter().map(|((name, is_file), entries)| Item { name, is_file, files: Files::Listed(entries) }).collect()
}
