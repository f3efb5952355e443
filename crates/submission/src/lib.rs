//! Finds the files of an exercise in what a student handed in.
//!
//! Nothing is unpacked to disk, no symbolic link is followed, and a file is read only when it is asked for.

mod bundle;
mod entry;
mod name;
mod work;

pub use bundle::Bundle;
pub use entry::{Entry, Error, is_clutter};
pub use work::{Found, Work};
