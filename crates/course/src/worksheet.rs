//! The answer blocks of a worksheet.
//!
//! Blocks are found line by line, not by Markdown's rules: under those, one stray fence or `<!--`
//! in a student's text would hide every answer below it.

use std::ops::Range;

const SOLUTION_OPENS: &str = "<!-- solution -->";
const SOLUTION_CLOSES: &str = "<!-- /solution -->";

/// One fenced `answer KEY` block.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// In lower case.
    pub key: String,
    /// What is written in it, trimmed.
    pub text: String,
    /// The bytes between its two fence lines.
    pub range: Range<usize>,
}

/// A fence's width, and what follows it on the line.
fn fence(line: &str) -> Option<(usize, &str)> {
    // Editors put direction marks at the start of lines in Hebrew documents.
    let line = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{feff}'));
    let rest = line.trim_start_matches(['`', '~']);
    let width = line.len() - rest.len();
    (width >= 3).then(|| (width, rest.trim()))
}

/// The key that follows a fence, and anything typed after it on the same line.
fn opening(info: &str) -> Option<(&str, &str)> {
    let (word, rest) = info.split_once(char::is_whitespace)?;
    let rest = rest.trim();
    word.eq_ignore_ascii_case("answer").then(|| rest.split_once(char::is_whitespace).unwrap_or((rest, "")))
}

fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.split_inclusive('\n').scan(0, |start, line| {
        let span = *start..*start + line.len();
        *start = span.end;
        Some((span, line))
    })
}

/// Every answer block, in order.
pub fn answers(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = lines(text).peekable();
    // A fence of four or more quotes an example, if it is ever closed.
    let last_wide_fence = self::lines(text).filter(|(_, line)| fence(line).is_some_and(|(width, _)| width > 3)).last();
    let last_wide_fence = last_wide_fence.map_or(0, |(span, _)| span.start);
    while let Some((span, line)) = lines.next() {
        let Some((width, info)) = fence(line) else { continue };
        let Some((key, on_fence)) = opening(info) else {
            if width > 3 && span.start < last_wide_fence {
                lines.find(|(_, line)| fence(line).is_some_and(|(width, _)| width > 3));
            }
            continue;
        };
        let mut range = span.end..span.end;
        let mut in_code = false;
        while let Some((span, line)) =
            lines.next_if(|(_, line)| fence(line).and_then(|(_, info)| opening(info)).is_none())
        {
            match fence(line) {
                Some((closing, "")) if closing >= width && !in_code => break,
                Some((_, info)) => in_code = !info.is_empty(),
                None if !in_code && line.trim_end().ends_with("```") => {
                    range.end = span.start + line.trim_end().trim_end_matches('`').len();
                    break;
                }
                None => {}
            }
            range.end = span.end;
        }
        let text = format!("{on_fence}\n{}", &text[range.clone()]).trim().to_owned();
        blocks.push(Block { key: key.to_lowercase(), text, range });
    }
    blocks
}

/// The paragraph after a block, unless the `blank` worksheet has it: an answer typed below its fence.
pub fn stray_text(worksheet: &str, block: &Block, blank: &str) -> Option<String> {
    let below = worksheet[block.range.end..].lines().skip(1).map(str::trim).skip_while(|line| line.is_empty());
    let is_new = |line: &&str| fence(line).is_none() && blank.lines().all(|known| known.trim() != *line);
    let paragraph: Vec<&str> = below.take_while(|line| !line.is_empty()).take_while(is_new).collect();
    (!paragraph.is_empty()).then(|| paragraph.join("\n"))
}

fn with_empty_blocks(worksheet: &str) -> String {
    let mut emptied = worksheet.to_owned();
    for block in answers(worksheet).into_iter().rev() {
        emptied.replace_range(block.range, "\n");
    }
    emptied
}

/// A solved worksheet without its answers and worked solutions.
///
/// A marker that is misspelt or unpaired is an error, because it would leak a solution.
pub(crate) fn blank(solved: &str) -> Result<String, (Range<usize>, String)> {
    let mut kept = String::new();
    let mut open: Option<Range<usize>> = None;
    let mut just_closed = false;
    for (span, line) in lines(solved) {
        let squeezed = line.replace(char::is_whitespace, "").to_lowercase();
        let is_marker = squeezed.contains("<!--solution") || squeezed.contains("<!--/solution");
        match (line.trim(), &open) {
            (SOLUTION_OPENS, None) => open = Some(span),
            (SOLUTION_CLOSES, Some(_)) => (open, just_closed) = (None, true),
            _ if is_marker => {
                let wanted = if open.is_some() { SOLUTION_CLOSES } else { SOLUTION_OPENS };
                return Err((span, format!("expected `{wanted}` on a line of its own")));
            }
            (_, Some(_)) => {}
            _ if fence(line).is_some_and(|(_, info)| info.eq_ignore_ascii_case("answer")) => {
                return Err((span, "this block needs a key, as in ```answer theta".into()));
            }
            ("", None) if just_closed && kept.ends_with("\n\n") => {}
            (_, None) => {
                kept.push_str(line);
                just_closed = false;
            }
        }
    }
    if let Some(span) = open {
        return Err((span, format!("this solution has no `{SOLUTION_CLOSES}`")));
    }
    for block in answers(&kept) {
        if kept[block.range].trim() != block.text {
            return Err((0..0, format!("the answer `{}` must start on the line below its fence", block.key)));
        }
    }
    Ok(with_empty_blocks(kept.trim_end()) + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<(String, String)> {
        answers(text).into_iter().map(|block| (block.key, block.text)).collect()
    }

    #[test]
    fn answers_survive_the_ways_that_fences_get_mangled() {
        let clean = read("```answer a\n5/3\n```\ntext\n```answer b\nl1\n```\n");
        for mangled in [
            "```answer a\n5/3```\ntext\n```answer b\nl1",
            "```answer a 5/3\n```\n<!-- stray\n```\n    ``` Answer\u{a0}B\n  l1\n    ```\n",
            "```answer a\n5/3\n```answer b\nl1\n```\n",
            "````\n```answer a\nan example\n```\n````\n\u{200f}```answer a\n\n5/3\n```\n~~~answer b\nl1\n~~~\n",
        ] {
            assert_eq!(read(mangled), clean, "{mangled}");
        }
    }

    #[test]
    fn a_proof_may_hold_code() {
        let proof = "See:\n```rust\nlet x = 1;\n```\nDone.";
        assert_eq!(read(&format!("```answer proof\n{proof}\n```\n"))[0].1, proof);
    }

    #[test]
    fn a_blank_worksheet_holds_no_answer_and_no_solution() {
        let solved = "Q\n\n```answer a\n5/3\n```\n\n<!-- solution -->\nsecret\n<!-- /solution -->\n\nNext\n";
        assert_eq!(blank(solved).unwrap(), "Q\n\n```answer a\n\n```\n\nNext\n");
    }

    #[test]
    fn a_marker_that_would_leak_is_refused() {
        for solved in [
            "<!--Solution-->\nx\n<!-- /solution -->\n",
            "<!-- solution -->\nx\n",
            "x\n<!-- /solution -->\n",
            "```answer a 5\n```\n",
            "```answer\n5\n```\n",
        ] {
            assert!(blank(solved).is_err(), "{solved}");
        }
    }
}
