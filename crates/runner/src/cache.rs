//! The cache: checksummed entries under a size bound, shared by any number of graders.
//!
//! An entry appears by rename, and is checked when read, so a damaged one is only a miss. When
//! the cache passes its bound, what was used longest ago goes first.

use crate::error::{Doing, Error, Result};
use crate::limits::MB;
use blake3::{Hash, OUT_LEN};
use serde::{Serialize, de::DeserializeOwned};
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{cmp::Reverse, env};
use walkdir::WalkDir;

const DEFAULT_BOUND_MB: u64 = 1024;
/// The least that a file takes on disk, and the growth that one byte of the tally stands for.
const BLOCK: u64 = 4096;
/// A sweep comes each time the cache has grown by this fraction of its bound.
const SWEEPS_PER_BOUND: u64 = 8;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

// The names carry the version of what is stored under them.
const ENTRIES: &str = "entries-1";
pub const INCREMENTAL: &str = "incremental-1";
pub const KITS: &str = "kits-1";
/// Folders of builds and programs under way, here and in each kit's jail.
pub const JOBS: &str = "jobs-1";

/// `GRADER_CACHE_DIR`, or `grader` in the user's folder of caches.
pub fn default_cache() -> PathBuf {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    set("GRADER_CACHE_DIR").unwrap_or_else(|| {
        let caches = set("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(in_home)));
        caches.unwrap_or_default().join("grader")
    })
}

/// Bytes by key. Anything in it can be made again, so failing to store is not an error.
pub struct Cache {
    folder: PathBuf,
    bound: u64,
}

impl Cache {
    /// Makes the folder if it is not there. `GRADER_CACHE_MB` sets the bound.
    pub fn open(folder: &Path) -> Result<Self> {
        let bound_mb = match env::var("GRADER_CACHE_MB") {
            Ok(text) => text.parse().map_err(|_| Error::Setting("GRADER_CACHE_MB", "a whole number"))?,
            Err(_) => DEFAULT_BOUND_MB,
        };
        Self::with_bound(folder, bound_mb.saturating_mul(MB))
    }

    fn with_bound(folder: &Path, bound: u64) -> Result<Self> {
        // Entries hold expected values and students' code, so other users are kept out.
        let create = |part| DirBuilder::new().recursive(true).mode(0o700).create(folder.join(part));
        let created = [ENTRIES, INCREMENTAL, KITS, JOBS].into_iter().try_for_each(create);
        let action = || format!("use {} as the cache (GRADER_CACHE_DIR moves it)", folder.display());
        let folder = created.and_then(|()| folder.canonicalize()).doing(action)?;
        Ok(Self { folder, bound })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The most that it keeps, in bytes. The kit is not counted.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// What it keeps now, in bytes. The kit is not counted.
    pub fn size(&self) -> u64 {
        self.contents().iter().map(|(_, size, _)| size).sum()
    }

    /// The entry, unless it is absent or damaged.
    pub fn get(&self, key: &Hash) -> Option<Vec<u8>> {
        let path = self.path(key);
        let mut bytes = fs::read(&path).ok()?;
        let stored = bytes.split_off(bytes.len().checked_sub(OUT_LEN)?);
        touch(&path);
        (checksum(key, &bytes) == *stored).then_some(bytes)
    }

    /// Stores an entry, if there is room.
    pub fn put(&self, key: &Hash, bytes: &[u8]) {
        let store = || -> io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(self.folder.join(JOBS))?;
            file.write_all(bytes)?;
            file.write_all(checksum(key, bytes).as_bytes())?;
            Ok(file.into_temp_path().persist(self.path(key))?)
        };
        if store().is_ok() {
            self.grew_by((bytes.len() + OUT_LEN) as u64);
        }
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, key: &Hash) -> Option<T> {
        postcard::from_bytes(&self.get(key)?).ok()
    }

    pub(crate) fn store(&self, key: &Hash, value: &impl Serialize) {
        if let Ok(bytes) = postcard::to_stdvec(value) {
            self.put(key, &bytes);
        }
    }

    fn path(&self, key: &Hash) -> PathBuf {
        self.folder.join(ENTRIES).join(key.to_hex().as_str())
    }

    /// Counts growth in a file that every grader appends to, so that few of them need to sweep.
    pub(crate) fn grew_by(&self, bytes: u64) {
        let count = || -> io::Result<()> {
            let mut tally = File::options().append(true).create(true).open(self.folder.join("tally"))?;
            tally.write_all(&vec![b'.'; bytes.div_ceil(BLOCK) as usize])?;
            if tally.metadata()?.len() * BLOCK > self.bound / SWEEPS_PER_BOUND {
                tally.set_len(0)?;
                self.sweep();
            }
            Ok(())
        };
        let _ = count();
    }

    fn sweep(&self) {
        let mut contents = self.contents();
        contents.sort_by_key(|(used, ..)| Reverse(*used));
        let mut kept = 0;
        for (_, size, path) in contents {
            kept += size;
            if kept > self.bound - self.bound / SWEEPS_PER_BOUND {
                remove_unless_locked(&path);
            }
        }
        remove_stale(&self.folder.join(KITS), 30);
    }

    /// When each thing was last used, its size and its path.
    fn contents(&self) -> Vec<(SystemTime, u64, PathBuf)> {
        let paths = [ENTRIES, INCREMENTAL].into_iter().flat_map(|part| children(&self.folder.join(part)));
        paths.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, size_on_disk(&path), path))).collect()
    }
}

/// The key of an entry that depends on these things and no others.
pub fn key(facts: &impl Serialize) -> Hash {
    blake3::hash(&postcard::to_stdvec(facts).expect("keys are made of plain data"))
}

fn checksum(key: &Hash, bytes: &[u8]) -> Hash {
    blake3::keyed_hash(key.as_bytes(), bytes)
}

pub fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn size_on_disk(path: &Path) -> u64 {
    let files = WalkDir::new(path).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
    files.map(|file| file.len().next_multiple_of(BLOCK)).sum()
}

/// Marks a file or folder as used now.
pub fn touch(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
}

/// Removes what nobody has used for some days, such as what a killed grader left.
pub fn remove_stale(folder: &Path, days: u32) {
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    for path in children(folder).filter(|path| age(path) > Some(DAY * days)) {
        remove_unless_locked(&path);
    }
}

/// Keeps a folder from sweeps and other graders until the result is dropped.
pub fn claim(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|file| file.try_lock().is_ok())
}

fn remove_unless_locked(path: &Path) {
    if !path.is_dir() {
        let _ = fs::remove_file(path);
    } else if let Some(_claim) = claim(path) {
        let _ = fs::remove_dir_all(path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_or_misplaced_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::with_bound(folder.path(), MB).unwrap();
        let (one, other) = (key(&1), key(&2));
        cache.put(&one, b"value");
        assert_eq!(cache.get(&one).unwrap(), b"value");
        let stored = fs::read(cache.path(&one)).unwrap();
        fs::write(cache.path(&other), &stored).unwrap();
        assert_eq!(cache.get(&other), None);
        for damaged in [&stored[1..], &stored[..9], &[]] {
            fs::write(cache.path(&one), damaged).unwrap();
            assert_eq!(cache.get(&one), None);
        }
    }

    #[test]
    fn it_stays_within_its_bound_and_keeps_what_is_used() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::with_bound(folder.path(), MB).unwrap();
        for number in 0..200 {
            cache.put(&key(&number), &[0; 30_000]);
            assert!(cache.get(&key(&0)).is_some());
            assert!(cache.size() <= MB);
        }
        assert_eq!(cache.get(&key(&1)), None);
    }
}
