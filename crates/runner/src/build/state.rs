//! The compiler's incremental state, in a folder of one owner's.
//!
//! rustc trusts the objects that it kept, so a damaged one would become a wrong program. The state
//! is therefore sealed with a checksum after each run, and dropped if that no longer fits.

use crate::cache::{self, Cache, INCREMENTAL};
use blake3::{Hash, Hasher};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The state's name in the owner's folder.
pub const STATE: &str = "state";
const SEAL: &str = "seal";

pub struct State {
    /// The compiler's working directory, whose path is part of the state.
    pub folder: PathBuf,
    bytes: u64,
    _claim: File,
}

impl State {
    /// There is none while another grader uses it, nor at an owner's first build: making it takes
    /// a third longer, which pays only if the owner comes back.
    pub fn claim(cache: &Cache, owner: &Hash) -> Option<Self> {
        let folder = cache.folder().join(INCREMENTAL).join(&owner.to_hex()[..32]);
        fs::create_dir(&folder).err()?;
        let _claim = cache::claim(&folder)?;
        let (checksum, mut bytes) = survey(&folder);
        if !fs::read(folder.join(SEAL)).is_ok_and(|seal| checksum == *seal) {
            let _ = fs::remove_dir_all(folder.join(STATE));
            bytes = 0;
        }
        Some(Self { folder, bytes, _claim })
    }

    pub fn seal(&mut self, cache: &Cache) {
        let (checksum, bytes) = survey(&self.folder);
        let _ = fs::write(self.folder.join(SEAL), checksum.as_bytes());
        // The folder also holds the objects again, and the program that they make.
        cache.grew_by(2 * bytes.saturating_sub(self.bytes));
        self.bytes = bytes;
    }
}

/// The state's checksum and size.
fn survey(folder: &Path) -> (Hash, u64) {
    let mut hasher = Hasher::new();
    for entry in WalkDir::new(folder.join(STATE)).sort_by_file_name().into_iter().flatten() {
        hasher.update(entry.file_name().as_encoded_bytes());
        if entry.file_type().is_file() {
            let _ = File::open(entry.path()).and_then(|file| hasher.update_reader(file).map(drop));
        }
    }
    (hasher.finalize(), hasher.count())
}
