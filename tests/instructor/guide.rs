//! The instructor's guide, followed as it is written.

use crate::fixture::{Run, grader, read, repository, run, write};
use std::path::Path;
use std::process::Command;

/// Each fenced block: what follows its fence, and its text.
fn blocks(page: &str) -> Vec<(&str, String)> {
    let mut lines = page.lines();
    let mut blocks = Vec::new();
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let info = opening.trim_start_matches('`');
        let fence = &opening[..opening.len() - info.len()];
        let body = lines.by_ref().take_while(|line| *line != fence);
        blocks.push((info, body.map(|line| format!("{line}\n")).collect()));
    }
    blocks
}

fn shell(folder: &Path, script: &str) -> Run {
    let template = grader(folder);
    let mut command = Command::new("sh");
    command.current_dir(folder).envs(template.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let script = format!("grader() {{ \"$GRADER\" \"$@\"; }}\n{script}");
    Run::of(command.env("GRADER", template.get_program()).args(["-ec", &script]))
}

#[test]
fn the_guide_leads_from_nothing_to_a_handout_that_works() {
    let home = tempfile::tempdir().unwrap();
    let course = home.path().join("course");
    for (info, text) in blocks(&read(repository().join("docs/instructors.md"))) {
        if let Some(path) = info.split('"').nth(1) {
            assert_eq!(text, read(repository().join("examples/classifiers").join(path)));
            write(course.join(path), text);
        } else {
            shell(if course.exists() { &course } else { home.path() }, &text).exits(0);
        }
    }
    let students = home.path().join("students");
    run(&students, &["check"]).exits(1).says("not written yet");
    run(&students, &["check", "--submission", "../course/solutions"]).exits(0);
}
