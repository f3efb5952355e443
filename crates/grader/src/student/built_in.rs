//! The course inside the binary: the `grader-config` of a handout, which `.ci/embed` generates.
//!
//! The rest of a handout follows from that folder. It is left out because `cargo package` drops
//! any folder that holds a `Cargo.toml`.

use anyhow::Context as _;
use grader_course::Course;
use include_dir::{Dir, include_dir};
use std::{fs, path::Path};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/course");

/// Writes the course's `grader-config` into `folder`.
pub fn unpack(folder: &Path) -> anyhow::Result<Course> {
    fs::create_dir_all(folder)
        .and_then(|()| FILES.extract(folder))
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    Ok(Course::open(folder)?)
}
