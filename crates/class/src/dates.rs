//! Dates as Moodle writes them in several languages, and as spreadsheets write them again.

use grader_course::LatePolicy;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;

/// English, German, Hebrew, Spanish and French. Three letters or more of a name are enough.
const MONTHS: [&[&str]; 12] = [
    &["january", "januar", "jänner", "ינואר", "enero", "janvier"],
    &["february", "februar", "פברואר", "febrero", "février"],
    &["march", "märz", "mrz", "מרץ", "מרס", "marzo", "mars"],
    &["april", "אפריל", "abril", "avril"],
    &["may", "mai", "מאי", "mayo"],
    &["june", "juni", "יוני", "junio", "juin"],
    &["july", "juli", "יולי", "julio", "juillet"],
    &["august", "אוגוסט", "agosto", "août"],
    &["september", "ספטמבר", "septiembre", "septembre"],
    &["october", "oktober", "אוקטובר", "octubre", "octobre"],
    &["november", "נובמבר", "noviembre", "novembre"],
    &["december", "dezember", "דצמבר", "diciembre", "décembre"],
];

/// Reads the dates of one file, as times on the course's clock.
pub(crate) struct Dates<'a> {
    zone: &'a TimeZone,
    /// Whether `03/04/2027` is in April, if the file's other dates tell.
    day_first: Option<bool>,
}

/// A cell, taken apart.
struct Pieces<'a> {
    numbers: Vec<&'a str>,
    clock: Vec<&'a str>,
    words: Vec<&'a str>,
}

impl<'a> Pieces<'a> {
    fn of(text: &'a str) -> Self {
        let runs = text.split(|c: char| !c.is_ascii_digit() && c != ':').map(|run| run.trim_matches(':'));
        let (clocks, numbers): (Vec<_>, _) = runs.filter(|run| !run.is_empty()).partition(|run| run.contains(':'));
        Self {
            numbers,
            clock: clocks.iter().flat_map(|clock| clock.split(':')).collect(),
            words: text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect(),
        }
    }

    /// The last word that names one: a weekday, such as Spanish `mar`, comes earlier.
    fn month(&self) -> Option<i16> {
        self.words.iter().rev().find_map(|word| {
            // Hebrew joins "in" to the month.
            let word = word.strip_prefix('ב').unwrap_or(word);
            let is_it = |names: &&[&str]| word.chars().count() >= 3 && names.iter().any(|name| name.starts_with(word));
            Some(MONTHS.iter().position(is_it)? as i16 + 1)
        })
    }

    /// Whether the day comes before the month, if only one order makes a date.
    fn day_first(&self) -> Option<bool> {
        let [first, second, _] = self.numbers[..] else { return None };
        let is_day = |text: &str| text.parse::<u8>().ok().map(|number| number > 12);
        let (first, second) = (is_day(first)?, is_day(second)?);
        (first != second).then_some(first)
    }

    /// `None` if there is none, and `Some(None)` if it cannot be.
    fn time(&self) -> Option<Option<Time>> {
        let said =
            |word, initial| self.words.contains(&word) || self.words.windows(2).any(|pair| pair == [initial, "m"]);
        let parts: Vec<i8> = self.clock.iter().map(|part| part.parse().unwrap_or(-1)).collect();
        let hour = match *parts.first()? {
            hour @ 1..=11 if said("pm", "p") || self.words.contains(&"אחה") => hour + 12,
            12 if said("am", "a") || self.words.contains(&"לפנה") => 0,
            hour => hour,
        };
        Some(Time::new(hour, parts[1], *parts.get(2).unwrap_or(&0), 0).ok().filter(|_| parts.len() <= 3))
    }
}

impl<'a> Dates<'a> {
    pub fn new<'c>(zone: &'a TimeZone, cells: impl Iterator<Item = &'c str>) -> Self {
        let orders: Vec<bool> =
            cells.filter(|cell| !cell.contains('.')).filter_map(|cell| Pieces::of(cell).day_first()).collect();
        let day_first = orders.first().copied().filter(|first| orders.iter().all(|order| order == first));
        Self { zone, day_first }
    }

    /// `None` for an empty cell, which Moodle writes as a dash. A date alone means the end of that day.
    pub fn read(&self, cell: &str) -> Result<Option<DateTime>, String> {
        let cell = cell.trim_start_matches('\'');
        if matches!(cell, "" | "-") {
            return Ok(None);
        }
        let with_offset = cell.replace(" UTC", "Z").replace(" +", "+").replace(" -", "-");
        if let Ok(moment) = with_offset.parse::<Timestamp>() {
            return Ok(Some(self.zone.to_datetime(moment)));
        }
        if let Some(exact) = cell.parse().ok().filter(|_| cell.contains(':')) {
            return Ok(Some(exact));
        }
        let advice = "write it as 2027-03-25 23:59";
        let unreadable = || format!("{cell:?} is not a date that can be read; {advice}");
        let text = cell.to_lowercase();
        let pieces = Pieces::of(&text);
        let numbers: Vec<i16> = pieces.numbers.iter().map(|number| number.parse().unwrap_or(-1)).collect();
        let (year, month, day) = match (pieces.month(), &numbers[..]) {
            (Some(month), &[year @ (1000..), day] | &[day, year]) => (year, month, day),
            (None, &[year @ (1000..), month, day]) => (year, month, day),
            (None, &[first, second, year]) => {
                // Only those who put the day first write dots.
                let is_plain = first == second || text.contains(&format!("{}.", pieces.numbers[0]));
                match pieces.day_first().or(is_plain.then_some(true)).or(self.day_first) {
                    Some(true) => (year, second, first),
                    Some(false) => (year, first, second),
                    None => return Err(format!("in {cell:?} either the day or the month could be first; {advice}")),
                }
            }
            _ => return Err(unreadable()),
        };
        let year = if (0..100).contains(&year) { year + 2000 } else { year };
        let date = || Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok().filter(|_| year >= 2000);
        let date = date().ok_or_else(unreadable)?;
        match pieces.time() {
            Some(time) => Ok(Some(date.to_datetime(time.ok_or_else(unreadable)?))),
            None => Ok(Some(LatePolicy::end_of(date))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cell: &str, others: &[&str]) -> Result<String, String> {
        let zone = TimeZone::fixed(jiff::tz::offset(2));
        Ok(Dates::new(&zone, others.iter().copied()).read(cell)?.unwrap().to_string())
    }

    #[test]
    fn every_spelling_gives_the_same_moment() {
        for cell in [
            "2027-03-04 23:05",
            "2027/3/4 23:05:00",
            "2027-03-04T21:05:00Z",
            "2027-03-04 21:05:00 UTC",
            "2027-03-04 16:05:00 -0500",
            "Thursday, 4 March 2027, 11:05 PM",
            "Mar 4, 2027 at 11:05 p.m.",
            "04-Mar-27 23:05",
            "Donnerstag, 4. März 2027, 23:05",
            "יום חמישי, 4 במרץ 2027, 11:05 PM",
            "jueves, 4 de marzo de 2027, 23:05",
            "04.03.27 23:05",
        ] {
            assert_eq!(read(cell, &[]).as_deref(), Ok("2027-03-04T23:05:00"), "{cell}");
        }
        assert_eq!(read("4 March 2027, 12:05 AM", &[]).unwrap(), "2027-03-04T00:05:00");
        assert_eq!(read("2027-03-04", &[]).unwrap(), "2027-03-04T23:59:59");
    }

    #[test]
    fn slashes_are_read_only_when_the_file_shows_the_order() {
        assert!(read("03/04/2027", &[]).unwrap_err().contains("either the day or the month"));
        assert!(read("03/04/2027", &["25/03/2027"]).unwrap().starts_with("2027-04-03"));
        assert!(read("03/04/2027", &["3/25/27 1:00"]).unwrap().starts_with("2027-03-04"));
        assert!(read("03/04/2027", &["25/03/2027", "03/25/2027"]).is_err());
    }

    #[test]
    fn what_is_not_a_date_is_refused() {
        for cell in ["46471", "soon", "30.02.2027", "4 March", "2027-03-04 25:00", "4.3.2027 1:2:3:4"] {
            assert!(read(cell, &[]).is_err(), "{cell}");
        }
    }
}
