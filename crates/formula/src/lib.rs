//! Matrix formulas as people type them.
//!
//! Text becomes tokens (`read`), tokens a tree (`parse`), and the tree a value (`eval`). Specs and
//! students' answers share that path. Answers get more notations, and tighter limits.

mod choice;
mod error;
mod eval;
mod formula;
mod literal;
mod number;
mod parse;
mod read;
mod tree;
mod vocabulary;

pub use choice::Choices;
pub use error::Error;
pub use eval::Scope;
pub use formula::Formula;
pub use literal::literal;
pub use number::{TypedNumber, typed_number};
pub use tree::Relation;
pub use vocabulary::Vocabulary;
