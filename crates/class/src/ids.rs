//! Finding a student by an id that a person typed, or that a spreadsheet has changed.

use crate::sheet::guard;
use std::collections::HashMap;

/// What is left of an id after a spreadsheet: no letter case, guard, direction marks or leading zeros.
pub(crate) fn loose(id: &str) -> String {
    let is_noise = |c: char| matches!(c, '\'' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}');
    let id = guard(id).replace(is_noise, "").trim().to_lowercase();
    let whole = id.strip_suffix(".0").unwrap_or(&id);
    if is_number(whole) { format!("0{}", whole.trim_start_matches('0')) } else { id }
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Refuses what a spreadsheet makes of a long id, since its last digits are gone.
pub(crate) fn require_whole(id: &str) -> Result<(), String> {
    if id.to_lowercase().contains("e+") && grader_sheet::number(id).is_some() {
        return Err(format!("the spreadsheet rounded the id {id}; format that column as text, and type the id again"));
    }
    Ok(())
}

/// A name without case, spaces or punctuation, which is how much of it a download keeps.
pub(crate) fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Positions in a list of people, by any of their ids.
#[derive(Default)]
pub(crate) struct Ids(HashMap<String, Vec<(String, usize)>>);

impl Ids {
    pub fn insert(&mut self, id: &str, position: usize) {
        self.0.entry(loose(id)).or_default().push((id.into(), position));
    }

    /// Those who have exactly this id or, failing that, one that a spreadsheet could confuse with it.
    pub fn matching(&self, id: &str) -> Vec<usize> {
        let exact = self.positions(id, |known| known == id);
        if exact.is_empty() { self.positions(id, |_| true) } else { exact }
    }

    /// The one person that a cell names. In a class with `007` and `7`, the cell `7` could be either, and `'7` is the second.
    pub fn named_by(&self, cell: &str) -> Result<usize, String> {
        require_whole(cell)?;
        let may_have_lost_zeros = is_number(cell) && !cell.starts_with('0');
        let found = if may_have_lost_zeros {
            self.positions(cell, |_| true)
        } else {
            self.matching(cell.trim_start_matches('\''))
        };
        match found[..] {
            [position] => Ok(position),
            [] => Err(format!("there is no student {cell:?} in this class; use the id from grades.csv")),
            _ => Err(format!(
                "{cell:?} could be any of {} students; write the id from grades.csv, with an apostrophe before it",
                found.len()
            )),
        }
    }

    fn positions(&self, id: &str, keep: impl Fn(&str) -> bool) -> Vec<usize> {
        let alike = self.0.get(&loose(id)).into_iter().flatten();
        let mut found: Vec<usize> = alike.filter(|(known, _)| keep(known)).map(|(_, position)| *position).collect();
        found.dedup();
        found
    }
}

#[cfg(test)]
mod tests {
    use super::Ids;

    #[test]
    fn an_id_is_found_without_its_zeros_unless_that_is_ambiguous() {
        let mut ids = Ids::default();
        for (position, id) in ["012345", "007", "7", "=Ada"].iter().enumerate() {
            ids.insert(id, position);
        }
        let found = ["12345", "007", "'7", "'=ada"].map(|cell| ids.named_by(cell));
        assert_eq!(found, [Ok(0), Ok(1), Ok(2), Ok(3)]);
        assert!(ids.named_by("7").unwrap_err().contains("any of 2"));
        assert!(ids.named_by("1,2E+11").unwrap_err().contains("rounded"));
    }
}
