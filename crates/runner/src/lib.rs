//! Builds one Rust file into a program, contains it and calls it.
