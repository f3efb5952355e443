//! The Cargo manifest that lets editors and `cargo test` work on the students' files.

use crate::Exercise;

const HEAD: &str = r#"# Written by grader, for rust-analyzer and `cargo test`. Grading never reads it.

[package]
name = "exercises"
version = "0.0.0"
edition = "2024"
publish = false

[dependencies]
nalgebra = "0.35"

[lints.rust]
# Only the grader calls these functions.
dead_code = "allow"
"#;

/// The `Cargo.toml` at the top of a handout, which lets `cargo test` run from there too.
pub const WORKSPACE: &str = "[workspace]\nresolver = \"3\"\nmembers = [\"exercises\"]\n";

/// The text of `exercises/Cargo.toml`, with a test target for each exercise that has code.
pub fn manifest(exercises: &[Exercise]) -> String {
    let with_code = exercises.iter().filter(|exercise| exercise.starter().is_ok_and(|text| !text.is_empty()));
    let targets = with_code.map(|Exercise { id, name, .. }| {
        let path = toml::Value::from(format!("{id}/{name}.rs"));
        format!("\n[[test]]\nname = \"{name}\"\npath = {path}\n")
    });
    HEAD.to_owned() + &targets.collect::<String>()
}
