//! The output folder: its layout, its locks, its secret seed, and writing that cannot be torn.
//!
//! Every file is written under `state/tmp` and then renamed, so a kill or a full disk leaves the
//! old contents. Locks are the kernel's, and so end with their process.

use crate::error::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The format of the JSON files under `state`.
const VERSION: u32 = 1;
const SEED: &str = "state/seed.json";
const SCRATCH: &str = "state/tmp";
/// Leaves room for a suffix within the 255 bytes that file systems allow.
const LONGEST_NAME: usize = 240;

/// The folder that `grade` writes.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
}

/// Held until it is dropped.
#[must_use]
pub struct Lock(#[expect(dead_code, reason = "closing the file frees the lock")] File);

#[derive(Serialize, serde::Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

impl Folder {
    /// Opens the folder, or makes it. `submissions` must stay as it is, so neither may hold the other's files.
    pub fn create(root: &Path, submissions: &Path) -> Result<Self> {
        let (real, input) = (resolve(root), resolve(submissions));
        let ours = ["students", "marks", "state", "upload"];
        if real.starts_with(&input) || ours.iter().any(|part| input.starts_with(real.join(part))) {
            return Err(Error::in_file(
                root,
                "it overlaps the submissions, which are never changed; choose another --out",
            ));
        }
        let is_new = !root.join("state").exists();
        let taken = ["grades.csv", "problems.csv", "changes.csv", "class.html"];
        if let Some(name) = taken.iter().find(|name| is_new && root.join(name).exists()) {
            return Err(Error::in_file(
                root,
                format!("it holds a {name} that grader did not write; choose another --out"),
            ));
        }
        // It holds grades and hidden cases, and students may have accounts on the same machine.
        DirBuilder::new()
            .recursive(true)
            .mode(0o770)
            .create(root.join(SCRATCH))
            .map_err(|error| Error::in_file(root, format!("cannot make this folder: {error}")))?;
        Ok(Self { root: root.into() })
    }

    /// Opens a folder that `grade` has written.
    pub fn open(root: &Path) -> Result<Self> {
        if !root.join(SEED).is_file() {
            return Err(Error::in_file(root, "this is not a folder that `grader grade` wrote"));
        }
        Ok(Self { root: root.into() })
    }

    /// Where a file of the folder is.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// Whether a later run may write over this file.
    pub fn would_replace(&self, file: &Path) -> bool {
        let file = resolve(file);
        ["upload", "grades.csv"].iter().any(|name| file.starts_with(resolve(&self.path(name))))
    }

    /// Keeps out every other `grade` but a shard.
    pub fn lock_run(&self) -> Result<Lock> {
        self.lock("run", File::try_lock)
    }

    /// Keeps out shards too, and so may clear away what killed runs left.
    pub fn lock_records(&self) -> Result<Lock> {
        let lock = self.lock("records", File::try_lock)?;
        for leftover in self.path(SCRATCH).read_dir().into_iter().flatten().flatten() {
            // One that stays only takes up room.
            let _ = fs::remove_file(leftover.path());
        }
        Ok(lock)
    }

    /// Works beside other shards, and waits for another run of the same one.
    pub fn lock_shard(&self, number: usize) -> Result<[Lock; 2]> {
        let wait = |file: &File| file.lock().map_err(TryLockError::Error);
        Ok([self.lock("records", File::try_lock_shared)?, self.lock(&format!("shard-{number}"), wait)?])
    }

    fn lock(&self, name: &str, take: fn(&File) -> std::result::Result<(), TryLockError>) -> Result<Lock> {
        let path = self.path(&format!("state/{name}.lock"));
        let file = File::options().read(true).append(true).create(true).open(&path).map_err(Error::writing(&path))?;
        match take(&file) {
            Ok(()) => Ok(Lock(file)),
            Err(TryLockError::WouldBlock) => {
                Err(Error::in_file(&self.root, "another `grader grade` is using this folder; wait for it to end"))
            }
            Err(TryLockError::Error(error)) => Err(Error::in_file(&path, format!("cannot lock it: {error}"))),
        }
    }

    /// The secret that hidden cases are drawn from. Of several first runs, one makes it for all.
    pub fn seed(&self) -> Result<u64> {
        let path = self.path(SEED);
        if !path.exists() {
            let make = || {
                let file = self.scratch(&json(&new_seed()?))?;
                file.as_file().sync_all()?;
                match file.persist_noclobber(&path) {
                    Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => Err(lost.error),
                    _ => Ok(()),
                }
            };
            make().map_err(Error::writing(&path))?;
        }
        let damaged = "it is damaged; restore it, or delete it to regrade everyone on new hidden cases";
        self.load(SEED)?.ok_or_else(|| Error::in_file(&path, damaged))
    }

    /// Reads what [`Self::store`] wrote. A file that a power cut has damaged counts as absent.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.path(name);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|error| Error::in_file(&path, error))?,
        };
        match serde_json::from_slice::<Versioned<T>>(&bytes) {
            Ok(stored) if stored.version == VERSION => Ok(Some(stored.data)),
            _ => match serde_json::from_slice::<Versioned<serde::de::IgnoredAny>>(&bytes) {
                Ok(Versioned { version, .. }) if version != VERSION => Err(Error::in_file(
                    &path,
                    format!("it has format {version}, and this grader reads {VERSION}; use the grader that wrote it"),
                )),
                _ => Ok(None),
            },
        }
    }

    /// Keeps a value as versioned JSON.
    pub fn store(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.write(name, &json(value))
    }

    /// Gives a file these contents. One that has them already is left alone.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        if fs::read(self.path(name)).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        self.replace(name, |file| file.write_all(bytes))
    }

    /// Replaces a file by what `fill` writes.
    pub fn replace(&self, name: &str, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let path = self.path(name);
        let replace = || {
            let mut file = self.scratch(&[])?;
            fill(file.as_file_mut())?;
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            file.persist(&path)?;
            Ok(())
        };
        replace().map_err(Error::writing(&path))
    }

    /// Writes a page, unless the one that is there was made from the same things. `key` stands for those.
    pub fn write_page<E: From<Error>>(
        &self,
        name: &str,
        key: blake3::Hash,
        render: impl FnOnce() -> std::result::Result<String, E>,
    ) -> std::result::Result<(), E> {
        let stamp = format!("<!-- {key} -->\n");
        if !self.ends_with(name, &stamp) {
            self.write(name, (render()? + &stamp).as_bytes())?;
        }
        Ok(())
    }

    pub(crate) fn ends_with(&self, name: &str, stamp: &str) -> bool {
        let tail = || {
            let mut file = File::open(self.path(name))?;
            file.seek(SeekFrom::End(-(stamp.len() as i64)))?;
            io::read_to_string(file)
        };
        tail().is_ok_and(|tail| tail == stamp)
    }

    fn scratch(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        // The umask decides, as for any file, so that TAs can share the folder.
        let mut file =
            tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(self.path(SCRATCH))?;
        file.as_file_mut().write_all(bytes)?;
        Ok(file)
    }
}

/// The name of a student's folder: the id itself, unless no file could have that name.
pub fn file_name(id: &str) -> String {
    if id.len() <= LONGEST_NAME && !id.contains(['/', '\0']) && !matches!(id, "" | "." | "..") {
        return id.into();
    }
    let readable: String = id.chars().filter(|c| c.is_alphanumeric()).take(40).collect();
    format!("{readable}-{}", digest(id.as_bytes()))
}

/// A hash that is short enough to read, and long enough that nobody can find a second input for it.
pub fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..24].into()
}

fn json(data: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(&Versioned { version: VERSION, data }).expect("state is plain data")
}

/// The real place of a path whose end may not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().find_map(real).unwrap_or(path)
}

/// A secret to draw hidden cases from.
pub fn new_seed() -> io::Result<u64> {
    let mut bytes = [0; 8];
    File::open("/dev/urandom")?.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}
