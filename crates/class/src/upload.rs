//! What goes back to the LMS: the TA's own file with grades in it, and Moodle's feedback zip.

use crate::error::Result;
use crate::roster::GradeColumn;
use crate::sheet::{self, BYTE_ORDER_MARK};
use crate::{Folder, Line, Lms, Notice, Outcome, Roster, Standing, Topic};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use zip::write::SimpleFileOptions;

const FEEDBACK: &str = "upload/feedback.zip";

/// What was written for the LMS.
#[derive(Debug)]
pub struct Upload {
    /// From the output folder.
    pub files: Vec<&'static str>,
    /// The header of the column that was filled in.
    pub column: String,
    /// How many grades are in it.
    pub filled: usize,
    /// How many were left out because marks are missing.
    pub incomplete: usize,
    /// The LMS's maximum, if the scores were scaled to it.
    pub scaled_to: Option<f64>,
}

impl Upload {
    /// `None` for a plain roster. A cell for which there is no final grade keeps what it holds.
    pub fn write(
        folder: &Folder,
        roster: &Roster,
        outcome: &mut Outcome,
        with_incomplete: bool,
    ) -> Result<Option<Self>> {
        let Some(GradeColumn { lms, column, maximum }) = &roster.columns.grade else { return Ok(None) };
        let (ours, theirs) = (outcome.max_score.to_f64(), grader_sheet::number(maximum));
        let mut upload = Self {
            files: vec![if *lms == Lms::Canvas { "upload/gradebook.csv" } else { "upload/worksheet.csv" }],
            column: roster.table.header[*column].clone(),
            filled: 0,
            incomplete: 0,
            scaled_to: theirs.filter(|&theirs| theirs > 0.0 && ours > 0.0 && theirs != ours),
        };
        let mut by_member = BTreeMap::<usize, Vec<&Line>>::new();
        for line in &outcome.lines {
            line.student.member.into_iter().for_each(|member| by_member.entry(member).or_default().push(line));
        }
        let mut rows: Vec<Vec<String>> = roster.table.rows.iter().map(|row| row.cells.clone()).collect();
        let mut pages = Vec::new();
        for (member, lines) in by_member {
            let member = &roster.members[member];
            // A member with two hand-ins or two rows has a notice already.
            let ([line], false) = (&lines[..], member.is_repeated) else { continue };
            let is_ready =
                line.status == Standing::Complete || (with_incomplete && line.status == Standing::Incomplete);
            upload.incomplete += usize::from(!is_ready && line.status == Standing::Incomplete);
            if line.status <= Standing::Incomplete {
                pages.push((
                    format!("{}/feedback.html", moodle_folder(&member.name, &member.id)),
                    line.student.feedback_page(),
                ));
            }
            let Some(score) = line.score.filter(|_| is_ready) else { continue };
            let score = upload.scaled_to.map_or(score, |theirs| score.times(theirs / ours));
            let cell = &mut rows[member.row][*column];
            let refusal = match lms {
                Lms::Canvas if ["ex", "n/a"].contains(&&*cell.trim().to_lowercase()) => {
                    Some(format!("the gradebook has {cell}, which is kept"))
                }
                Lms::Moodle if theirs.is_some_and(|most| score.to_f64() > most) => {
                    Some(format!("Moodle takes no grade above {maximum}, and this is {score}"))
                }
                _ => None,
            };
            match refusal {
                Some(why) => outcome.notices.push(Notice::new(Topic::NotExported, &line.student.id, why)),
                None => {
                    *cell = written_like(maximum, roster.table.separator, score.to_f64());
                    upload.filled += 1;
                }
            }
        }
        let text = sheet::text(roster.table.separator, [roster.table.header.clone()].into_iter().chain(rows));
        folder.write(upload.files[0], format!("{BYTE_ORDER_MARK}{text}").as_bytes())?;
        if *lms == Lms::Moodle {
            let stamp = blake3::keyed_hash(outcome.key.as_bytes(), format!("{pages:?}").as_bytes()).to_string();
            if !folder.ends_with(FEEDBACK, &stamp) {
                folder.replace(FEEDBACK, |file| zip_pages(folder, &pages, &stamp, file))?;
            }
            upload.files.push(FEEDBACK);
        }
        Ok(Some(upload))
    }
}

/// With two decimals, which is what both systems keep, and the decimal mark of the file's own numbers.
fn written_like(sample: &str, separator: u8, score: f64) -> String {
    let text = format!("{:.2}", (score * 100.0).round() / 100.0);
    let has_comma = sample.rfind(['.', ',']).map_or(separator == b';', |mark| sample[mark..].starts_with(','));
    if has_comma { text.replace('.', ",") } else { text }
}

/// Moodle splits it at underscores, goes by the id alone, and skips a name that starts with a dot or tilde.
fn moodle_folder(name: &str, participant: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "Participant".into() } else { words.join(" ") };
    format!("{name}_{participant}_assignsubmission_file")
}

/// The stamp is the zip's comment, and so its last bytes.
fn zip_pages(folder: &Folder, pages: &[(String, String)], stamp: &str, file: &mut File) -> io::Result<()> {
    let mut zip = zip::ZipWriter::new(BufWriter::new(file));
    zip.set_comment(stamp)?;
    for (name, page) in pages {
        zip.start_file(name, SimpleFileOptions::default())?;
        io::copy(&mut File::open(folder.path(page))?, &mut zip)?;
    }
    zip.finish()?.flush()
}
