//! The shared library that a student's file is compiled against.
//!
//! It compiles `instances` a second time, unoptimised. The arithmetic comes optimised from
//! `grader_calls`; this pass adds the `#[inline]` layers above it, which that crate cannot export.

#[path = "../calls/instances.rs"]
pub mod instances;

pub use grader_calls::*;
