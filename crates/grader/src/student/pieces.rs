//! A worksheet as its text and its answer blocks in turn, split just as the judge splits it.

use grader_course::worksheet::{self, Block};

pub enum Piece<'a> {
    /// Markdown between blocks.
    Text(&'a str),
    /// A block, without its fences.
    Answer(Block),
}

pub fn split(worksheet: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for block in worksheet::answers(worksheet) {
        let through_fence = &worksheet[done..block.range.start];
        let before = through_fence.trim_end().rfind('\n').map_or(0, |end| end + 1);
        pieces.push(Piece::Text(&through_fence[..before]));
        // A block that is never closed ends where the next one opens.
        let line = worksheet[block.range.end..].split_inclusive('\n').next().unwrap_or_default();
        let is_closing = !line.contains(char::is_alphanumeric);
        done = block.range.end + if is_closing { line.len() } else { 0 };
        pieces.push(Piece::Answer(block));
    }
    pieces.push(Piece::Text(&worksheet[done..]));
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fences_belong_to_no_piece_however_they_are_mangled() {
        for worksheet in [
            "One\n```answer a\n1\n```\n```answer b\n2\n```\nEnd",
            "One\n```answer a\n1\n```answer b\n2```\nEnd",
            "One\n  ~~~ Answer A 1\n  ~~~\n```answer b\n\n2\n```\nEnd",
        ] {
            let joined: String = split(worksheet)
                .into_iter()
                .map(|piece| match piece {
                    Piece::Text(text) => text.to_owned(),
                    Piece::Answer(block) => format!("[{}={}]", block.key, block.text),
                })
                .collect();
            assert_eq!(joined, "One\n[a=1][b=2]End", "{worksheet}");
        }
    }
}
