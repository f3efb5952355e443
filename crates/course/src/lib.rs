//! Loads and validates courses, specs and worksheets. It starts no process.

mod assignment;
mod course;
mod exercise;
mod manifest;
pub mod plan;
mod problem;
mod settings;
pub mod snapshot;
mod source;
mod spec;
pub mod worksheet;

pub use assignment::*;
pub use course::{CONFIG, Course};
pub use exercise::{Exercise, Solutions};
pub use manifest::{WORKSPACE, manifest};
pub use problem::Problems;
pub use settings::Settings;
pub use source::Source;
pub use spec::{Style, Tolerance, schema};

/// The format of `course.toml` and of specs that this grader reads.
pub const FORMAT_VERSION: u32 = 1;
