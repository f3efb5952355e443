//! The jail: a folder that holds the toolchain and the kit at their usual paths, and nothing else.
//!
//! A change of user alone would leave a world-readable course open, and a toolchain under `/root`
//! closed. Inside the jail everything belongs to root, except each job's folder.

use crate::cache::JOBS;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The user and group that confined processes run as. Debian and systemd give it to no account,
/// and it is within the 65,536 ids that a container has.
pub const USER: u32 = 65_533;

/// Makes the jail, or mends it.
pub fn furnish(root: &Path, paths: &[PathBuf]) -> io::Result<()> {
    let lock = File::create(root.with_extension("lock"))?;
    lock.lock()?;
    fs::create_dir_all(root.join(JOBS))?;
    fs::set_permissions(root, Permissions::from_mode(0o755))?;
    fs::set_permissions(root.join(JOBS), Permissions::from_mode(0o711))?;
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            mirror(root, entry.path())?;
        }
    }
    Ok(())
}

fn mirror(root: &Path, source: &Path) -> io::Result<()> {
    let twin = root.join(source.strip_prefix("/").map_err(io::Error::other)?);
    let original = source.metadata()?;
    if twin.metadata().is_ok_and(|twin| (twin.len(), twin.mtime()) == (original.len(), original.mtime())) {
        return Ok(());
    }
    let folders: Vec<&Path> = twin.ancestors().skip(1).take_while(|folder| *folder != root).collect();
    for folder in folders.into_iter().rev() {
        fs::create_dir_all(folder)?;
        fs::set_permissions(folder, Permissions::from_mode(0o755))?;
    }
    let _ = fs::remove_file(&twin);
    // A link shares the original's permissions: others must be able to do what the owner can, bar writing.
    let is_linkable = original.mode() & 0o7 == (original.mode() >> 6) & 0o5 && original.uid() != USER;
    if is_linkable && fs::hard_link(source.canonicalize()?, &twin).is_ok() {
        return Ok(());
    }
    fs::copy(source, &twin)?;
    fs::set_permissions(&twin, Permissions::from_mode(0o755))?;
    File::open(&twin)?.set_modified(original.modified()?)
}
