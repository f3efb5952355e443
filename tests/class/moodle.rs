//! From Moodle's download and grading worksheet, back to its worksheet and feedback zip.

use super::{Desk, RIGHT, SUMMED, worksheet, zip};
use std::io::Read;

const OPTIONS: [&str; 4] = ["--assignment", "hw1", "--roster", "worksheet.csv"];

/// A language's header, its word for a participant, its decimal mark, and its times: in time and two days late.
struct Language(&'static str, &'static str, char, [&'static str; 2]);

const ENGLISH: Language = Language(
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
    "Participant ",
    '.',
    ["Thursday, 25 March 2027, 11:59 PM", "Saturday, 27 March 2027, 12:30 AM"],
);
const GERMAN: Language = Language(
    "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar",
    "Teilnehmer/in",
    ',',
    ["Donnerstag, 25. März 2027, 23:59", "Samstag, 27. März 2027, 00:30"],
);
const HEBREW: Language = Language(
    "מזהה,שם מלא,מצב,קבוצה,ציונים,ציון מרבי,ניתן לשנות ציון,עדכון אחרון (הגשה),עדכון אחרון (ציון),הערות למשוב",
    "משתתף:",
    '.',
    ["יום חמישי, 25 מרץ 2027, 11:59 PM", "שבת, 27 מרץ 2027, 12:30 AM"],
);

impl Language {
    /// Two students of one name, a group of two, and one who handed in nothing.
    fn sheet(&self, grades: [&str; 5]) -> String {
        let Self(header, participant, decimal_mark, [in_time, late]) = self;
        let number = |text: &str| text.replace('.', &decimal_mark.to_string());
        let people = [
            (1, "דנה דוגמה", "", in_time),
            (2, "דנה דוגמה", "", late),
            (3, "Jörg Muster", "Team A", in_time),
            (4, "Ann Example", "Team A", in_time),
            (5, "Al Absent", "", &"-"),
        ];
        let mut table = csv::Writer::from_writer(format!("\u{feff}{header}\n").into_bytes());
        for ((id, name, group, time), grade) in people.into_iter().zip(grades) {
            let (id, grade, most) = (format!("{participant}{id}"), number(grade), number("15.00"));
            table.write_record([&id, name, "", group, &grade, &most, "Yes", time, "-", "kept, \"as is\""]).unwrap();
        }
        String::from_utf8(table.into_inner().unwrap()).unwrap()
    }
}

#[test]
fn a_worksheet_in_any_language_comes_back_with_grades_and_feedback() {
    let (desk, sheet) = (Desk::new(), worksheet("Outliers."));
    let project = zip(&[("hw/exercises/1/means.rs", SUMMED), ("hw/exercises/1/means.md", &sheet)]);
    let download = zip(&[
        ("דנה דוגמה_1_assignsubmission_file/means.rs", RIGHT.as_bytes()),
        ("דנה דוגמה_1_assignsubmission_file/means.md", sheet.as_bytes()),
        ("דנה דוגמה_2_assignsubmission_file_/means.rs", RIGHT.as_bytes()),
        ("דנה דוגמה_2_assignsubmission_file_/means.md", sheet.as_bytes()),
        // The group's id is also a participant's.
        ("Team A_5_assignsubmission_file/hw.zip", &project),
    ]);
    desk.write("in", download);
    desk.write("worksheet.csv", ENGLISH.sheet([""; 5]));
    desk.grade(&[&OPTIONS[..], &["--export-incomplete"]].concat()).exits(0);
    assert_eq!(desk.read("out/upload/worksheet.csv"), ENGLISH.sheet(["10.00", "8.00", "2.50", "2.50", ""]));
    desk.mark("1", "2", "Well put.");

    for language in [ENGLISH, GERMAN, HEBREW] {
        desk.write("worksheet.csv", language.sheet([""; 5]));
        desk.grade(&OPTIONS).exits(0);
        assert_eq!(desk.read("out/upload/worksheet.csv"), language.sheet(["15.00", "12.00", "7.50", "7.50", ""]));
    }
    desk.edit("worksheet.csv", ":2,דנה דוגמה,,", ":2,דנה דוגמה,\"הוגש - הארכה עד: שישי, 26 מרץ 2027, 11:59 PM\",");
    desk.grade(&OPTIONS).exits(0).says("2: 12 to 13.5");
    let mut feedback =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/upload/feedback.zip")).unwrap()).unwrap();
    assert_eq!(feedback.len(), 4);
    for (owner, total) in
        [("דנה דוגמה_2", "13.5 of 15"), ("Jörg Muster_3", "7.5 of 15"), ("Ann Example_4", "7.5 of 15")]
    {
        let mut page = String::new();
        let name = format!("{owner}_assignsubmission_file/feedback.html");
        feedback.by_name(&name).unwrap().read_to_string(&mut page).unwrap();
        assert!(page.contains(total) && page.contains("Well put."), "{page}");
    }
}

#[test]
fn a_date_that_could_be_two_days_is_refused() {
    let desk = Desk::with_students(1);
    desk.write("roster.csv", "id,submitted\ns0,04/03/2027 10:00\n");
    desk.grade(&["--assignment", "hw1", "--roster", "roster.csv"]).exits(2).says("line 2").says("day or the month");
    assert!(!desk.path("out/grades.csv").exists());
}
