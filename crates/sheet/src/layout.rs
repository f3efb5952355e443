//! Finds a file's separator and header, and walks the rows below it.

use crate::error::{Problem, excerpt};
use csv::StringRecord;
use std::io::Read;
use std::path::Path;

/// The whole file is held in memory.
const LIMIT_MB: u64 = 1024;
/// The header is looked for in this many rows.
const SAMPLE_ROWS: usize = 50;
/// A later one wins a tie, because commas are common inside cells and tabs are not.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// The file's text, and whether every byte of it could be decoded.
pub fn text(path: &Path) -> Result<(String, bool), Problem> {
    let file = std::fs::File::open(path)?;
    let (size, limit) = (file.metadata()?.len(), LIMIT_MB << 20);
    let mut bytes = Vec::new();
    // A pipe has no size, so the limit is also applied while reading.
    if size > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Problem::TooLarge(LIMIT_MB));
    }
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(Problem::NotText);
    }
    Ok((text.into_owned(), !damaged))
}

/// What two spellings of a column's name share: `Pickup Easting` is `pickup_easting`.
fn key(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
    words.collect::<String>().to_lowercase()
}

/// Whether two names of columns differ only in letter case, spaces, `_` and `-`.
pub fn same_name(a: &str, b: &str) -> bool {
    key(a) == key(b)
}

/// The columns called `name`: those spelled just so or, failing that, in any other way.
pub fn columns_called(header: &[String], name: &str) -> Vec<usize> {
    let matching =
        |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> { (0..header.len()).filter(|&i| is_it(&header[i])).collect() };
    let exact = matching(&|cell| cell == name);
    if exact.is_empty() { matching(&|cell| same_name(cell, name)) } else { exact }
}

/// The error for a name that the header on `line` lacks.
pub fn missing(header: &[String], line: u64, name: &str) -> Problem {
    let shown = header.iter().take(30).map(|c| format!("{:?}", excerpt(c)));
    let more = if header.len() > 30 { ", …" } else { "" };
    Problem::MissingColumn { name: name.to_owned(), line, found: shown.collect::<Vec<_>>().join(", ") + more }
}

/// The rows of a text that are not blank, each with the line it starts on.
struct Records<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    /// The csv crate counts neither a lone CR nor the blank lines before a row, so we count.
    line: u64,
    counted: usize,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        Self { text: text.as_bytes(), reader, line: 1, counted: 0 }
    }

    fn next(&mut self, record: &mut StringRecord) -> Result<Option<u64>, Problem> {
        loop {
            let mut start = self.reader.position().byte() as usize;
            if !self.reader.read_record(record)? {
                return Ok(None);
            }
            if record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            while matches!(self.text[start], b'\r' | b'\n') {
                start += 1;
            }
            let passed = &self.text[self.counted..start];
            let feeds = memchr::memchr_iter(b'\n', passed).count();
            let lone = |&i: &usize| passed.get(i + 1) != Some(&b'\n');
            self.line += (feeds + memchr::memchr_iter(b'\r', passed).filter(lone).count()) as u64;
            self.counted = start;
            return Ok(Some(self.line));
        }
    }

    /// Whether the row just read ran to the end of the text inside a quote, swallowing later rows.
    fn ends_in_a_quote(&self, record: &StringRecord) -> bool {
        self.reader.position().byte() as usize == self.text.len()
            && record.iter().next_back().is_some_and(|c| c.contains('\n'))
            && !self.text.trim_ascii_end().ends_with(b"\"")
    }
}

/// How well a separator reads a text: the names found, then the rows split, then being the usual.
type Merit = (usize, usize, bool);

/// A text whose header has been found.
pub struct Layout<'a> {
    pub separator: u8,
    pub header: Vec<String>,
    pub header_line: u64,
    records: Records<'a>,
}

impl<'a> Layout<'a> {
    /// Takes the separator and the row that show most of the `expected` names.
    pub fn find(text: &'a str, expected: &[&str]) -> Result<Self, Problem> {
        let expected: Vec<String> = expected.iter().map(|name| key(name)).collect();
        let mut readings = Vec::new();
        for separator in SEPARATORS {
            readings.extend(Self::with_separator(text, separator, &expected)?);
        }
        let best = readings.into_iter().max_by_key(|(merit, _)| *merit);
        best.map(|(_, layout)| layout).ok_or(Problem::Empty)
    }

    fn with_separator(text: &'a str, separator: u8, expected: &[String]) -> Result<Option<(Merit, Self)>, Problem> {
        let (mut records, mut record) = (Records::new(text, separator), StringRecord::new());
        let mut sample = Vec::new();
        while sample.len() < SAMPLE_ROWS && records.next(&mut record)?.is_some() {
            let keys: Vec<String> = record.iter().map(key).collect();
            let names = expected.iter().filter(|name| keys.contains(name)).count();
            let filled = keys.iter().filter(|key| !key.is_empty()).count();
            sample.push((names, filled, record.len()));
        }
        let names = sample.iter().map(|row| row.0).max().unwrap_or(0);
        let fullest = sample.iter().map(|row| row.1).max().unwrap_or(0);
        let split = sample.iter().filter(|row| row.2 > 1).count();
        // A title fills few cells, even if it happens to be the name of a column.
        let named = |row: &(usize, usize, usize)| row.0 == names;
        let full = sample.iter().position(|r| named(r) && 2 * r.1 > fullest);
        let Some(index) = full.or(sample.iter().position(named)) else {
            return Ok(None);
        };

        let (mut records, mut header_line) = (Records::new(text, separator), 0);
        for _ in 0..=index {
            header_line = records.next(&mut record)?.unwrap_or_default();
        }
        let layout = Self {
            separator,
            header: record.iter().map(|cell| cell.trim().to_owned()).collect(),
            header_line,
            records,
        };
        // A file of one column has no separator in it, and counts as ordinary CSV.
        let usual = split == 0 && separator == b',';
        Ok(Some(((names, split, usual), layout)))
    }

    /// Reads the next row that is not blank, and gives its line.
    pub fn next_row(&mut self, record: &mut StringRecord) -> Result<Option<u64>, Problem> {
        let Some(line) = self.records.next(record)? else {
            return Ok(None);
        };
        if self.records.ends_in_a_quote(record) {
            return Err(Problem::OpenQuote(line));
        }
        let mut beyond = (self.header.len()..record.len()).map(|i| &record[i]);
        if beyond.any(|cell| !cell.trim().is_empty()) {
            return Err(Problem::LongRow {
                line,
                cells: record.len(),
                columns: self.header.len(),
                separator: self.separator.into(),
            });
        }
        Ok(Some(line))
    }
}
