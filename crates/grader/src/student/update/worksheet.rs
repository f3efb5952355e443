//! Carries the changes in a blank worksheet into a student's.
//!
//! The answers are lifted out, what is left is merged line by line, and they are put back by key.

use super::Merged;
use crate::student::pieces::{self, Piece};
use grader_course::worksheet::{Block, answers};
use similar::{MergeResolution, TextMerge};
use std::collections::BTreeSet;

/// Starts the line that stands for a block. No text file holds it.
const PLACEHOLDER: char = '\0';

/// `None` if an answer would not read back as it was written.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<Merged> {
    let mut unplaced = answers(ours);
    unplaced.retain(|block| !block.text.is_empty());
    let mut text = String::new();
    for line in merge_lines(&outline(base), &outline(ours), &outline(theirs))?.lines() {
        text += &match line.strip_prefix(PLACEHOLDER) {
            Some(key) => match unplaced.iter().position(|block| block.key == key) {
                Some(position) => fenced(key, &unplaced.remove(position).text),
                None => fenced(key, ""),
            },
            None => format!("{line}\n"),
        };
    }

    let mut remarks = Vec::new();
    if !unplaced.is_empty() {
        text += "\n## Your answers to questions that were removed\n";
    }
    for Block { key, text: answer, .. } in &unplaced {
        text += &format!("\n{}", fenced(key, answer));
        remarks.push(format!("the question `{key}` was removed. Your answer is kept at the end."));
    }
    let old_keys: BTreeSet<String> = answers(base).into_iter().map(|block| block.key).collect();
    let added = answers(theirs).into_iter().filter(|block| !old_keys.contains(&block.key));
    remarks.extend(added.map(|block| format!("the question `{}` is new.", block.key)));
    (written(&text) == written(ours)).then_some(Merged { text, remarks })
}

fn written(worksheet: &str) -> BTreeSet<(String, String)> {
    let filled = answers(worksheet).into_iter().filter(|block| !block.text.is_empty());
    filled.map(|block| (block.key, block.text)).collect()
}

/// The worksheet with a line in the place of each block.
fn outline(worksheet: &str) -> String {
    let text = |piece| match piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Answer(block) => format!("{PLACEHOLDER}{}\n", block.key),
    };
    let outline: String = pieces::split(worksheet).into_iter().map(text).collect();
    format!("{}\n", outline.trim_end())
}

/// Where both changed the same lines, the instructor's come first and the student's own follow.
fn merge_lines(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let merge = TextMerge::from_lines(base, ours, theirs);
    let mut lines: Vec<&str> = Vec::new();
    for region in merge.regions() {
        let base: BTreeSet<&str> = region.base_range().map(|line| merge.base_line(line)).collect::<Option<_>>()?;
        let ours: Vec<&str> = region.ours_range().map(|line| merge.ours_line(line)).collect::<Option<_>>()?;
        let theirs: Vec<&str> = region.theirs_range().map(|line| merge.theirs_line(line)).collect::<Option<_>>()?;
        match region.resolution() {
            MergeResolution::Theirs => lines.extend(theirs),
            MergeResolution::Conflict => {
                lines.extend(&theirs);
                lines.extend(ours.iter().filter(|line| !base.contains(*line) && !theirs.contains(line)));
            }
            _ => lines.extend(ours),
        }
    }
    Some(lines.concat())
}

fn fenced(key: &str, answer: &str) -> String {
    let fence = if answer.contains("```") { "````" } else { "```" };
    format!("{fence}answer {key}\n{answer}\n{fence}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str = "# Sums\n\nOne and one?\n\n```answer a\n\n```\n\nTwo and two?\n\n```answer b\n\n```\n";

    fn answered(blank: &str) -> String {
        blank.replace("answer a\n", "answer a\n2").replace("answer b\n", "answer b\nfour,\nI think")
    }

    #[test]
    fn answers_follow_their_questions_when_these_are_reworded_added_and_moved() {
        let theirs = "# Sums\n\nWhat is 2 + 2?\n\n```answer b\n\n```\n\nZero?\n\n```answer c\n\n```\n\nOne and one?\n\n```answer a\n\n```\n";
        let merged = merge(BASE, &answered(BASE), theirs).unwrap();
        assert_eq!(merged.text, answered(theirs));
        assert_eq!(merged.remarks, ["the question `c` is new."]);
    }

    #[test]
    fn notes_outside_the_blocks_are_kept_even_beside_a_change() {
        let ours = answered(BASE).replace("Two and two?\n", "Two and two?\nהערה שלי\n") + "\nAsk the TA.";
        let merged = merge(BASE, &ours, &BASE.replace("Two and two?", "2 + 2?")).unwrap();
        assert_eq!(merged.text, ours.replace("Two and two?", "2 + 2?") + "\n");
    }

    #[test]
    fn the_answer_to_a_removed_question_moves_to_the_end() {
        let theirs = "# Sums\n\nTwo and two?\n\n```answer b\n\n```\n";
        let merged = merge(BASE, &answered(BASE), theirs).unwrap();
        assert!(merged.text.ends_with("were removed\n\n```answer a\n2\n```\n"), "{}", merged.text);
    }

    #[test]
    fn mangled_fences_and_code_in_an_answer_survive() {
        let ours = BASE.replace("answer a\n\n```", "answer a 2").replace("answer b\n", "answer b\n```rust\n2 + 2\n```");
        let merged = merge(BASE, &ours, &BASE.replace("Sums", "Adding")).unwrap();
        assert!(merged.text.starts_with("# Adding") && written(&merged.text) == written(&ours));
    }
}
