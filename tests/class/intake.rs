//! Every hand-in and every student is accounted for.

use super::{Desk, RIGHT, SUMMED, worksheet, zip};

#[test]
fn folders_and_nested_zips_in_any_script_are_graded_and_left_unchanged() {
    let desk = Desk::new();
    desk.hand_in("007", RIGHT, "a");
    desk.hand_in("דנה #1", SUMMED, "a");
    let utf16: Vec<u8> = format!("\u{feff}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let inner = zip(&[("../../Means (2).RS.txt", utf16), ("__MACOSX/._means.rs", b"\0".into())]);
    desk.write("in/张三.zip", zip(&[("hw/inner.zip", inner), ("hw/means.md", worksheet("a").into())]));
    let before = desk.files("in");
    desk.grade(&[]).exits(0).says("3 students");
    assert_eq!(desk.scores(), ["007|4|incomplete", "דנה #1|1|incomplete", "张三|4|incomplete"]);
    assert_eq!(desk.files("in"), before);
    assert!(desk.read("out/grades.csv").starts_with('\u{feff}'), "Excel needs the mark to read Hebrew");
    assert!(desk.read("out/class.html").contains("students/%D7%93%D7%A0%D7%94%20%231/feedback.html"));
}

#[test]
fn whatever_is_not_plainly_graded_is_listed_with_its_cause() {
    let desk = Desk::new();
    for student in ["1", "2", "3", "9"] {
        desk.hand_in(student, RIGHT, "a");
    }
    desk.write("in/1/old/means.rs", SUMMED);
    std::fs::rename(desk.path("in/2/means.rs"), desk.path("in/2/homework.rs")).unwrap();
    desk.write("in/4.zip", "cut short");
    desk.write("in/notes.txt", "");
    desk.write("in/6/means.md", worksheet("a"));
    std::os::unix::fs::symlink(desk.path("solutions/1/means.rs"), desk.path("in/6/means.rs")).unwrap();
    desk.write("roster.csv", "id,name\n1,A\n2,B\n3,C\n3,C again\n4,D\n5,E\n6,F\n");
    desk.grade(&["--roster", "roster.csv"]).exits(0).says("not used: homework.rs").says("symbolic link");
    assert_eq!(
        desk.problems(),
        [
            "1|ambiguous",
            "4|unreadable",
            "6|unreadable",
            "3|duplicate",
            "9|not on the roster",
            "|stray file",
            "5|not handed in",
            "2|missing file"
        ]
    );
    assert_eq!(
        desk.scores(),
        ["1|1|held", "2|1|incomplete", "3|4|held", "4|0|held", "5||absent", "6|1|held", "9|4|incomplete"]
    );

    desk.edit("out/choices.csv", "1,means,means.rs,", "1,means,means.rs,x");
    desk.grade(&["--roster", "roster.csv"]).exits(0).says("Graded in this run: 1.");
    assert_eq!(desk.scores()[0], "1|4|incomplete");
    assert!(desk.read("out/changes.csv").contains("because one of several files was chosen"));
}

#[test]
fn two_hand_ins_under_one_id_are_listed_until_a_ta_chooses() {
    let desk = Desk::with_students(2);
    desk.write("in/s0.zip", zip(&[("means.rs", SUMMED)]));
    desk.grade(&[]).exits(0).says("Mean 4.0");
    assert_eq!(desk.problems(), ["s0|ambiguous", "s0|duplicate"]);
    desk.edit("out/choices.csv", "s0.zip/means.rs,", "s0.zip/means.rs,x");
    desk.grade(&[]).exits(0);
    assert_eq!((&*desk.scores()[0], desk.problems()), ("s0|1|incomplete", vec![]));
}

#[test]
fn an_id_keeps_its_zeros_if_the_folder_or_the_roster_has_them() {
    let desk = Desk::new();
    desk.hand_in("0012", RIGHT, "a");
    desk.hand_in("34", RIGHT, "a");
    desk.write("roster.csv", "ID;Name\r\n12;A\r\n;\r\n0034;B\r\n");
    desk.grade(&["--roster", "roster.csv"]).exits(0).says("read as a plain list");
    assert_eq!(desk.rows("out/grades.csv", &["student", "name"]), ["0012|A", "0034|B"]);
}

#[test]
fn a_worksheet_in_a_legacy_encoding_is_graded_and_flagged() {
    let desk = Desk::with_students(1);
    desk.write("in/s0/means.md", b"```answer worked_average\n7/3\n```\n```answer why\n\xec\xe0\n```\n");
    desk.grade(&[]).exits(0).says("not UTF-8");
    assert_eq!(desk.scores(), ["s0|4|incomplete"]);
    assert!(desk.read("out/students/s0/feedback.html").contains("Save it as UTF-8"));
}

#[test]
fn a_name_stays_text_in_tables_pages_and_the_terminal() {
    let desk = Desk::new();
    desk.write("in/=1+1<b>\x1b[2J/means.md", worksheet("@SUM(A1) <b>"));
    let run = desk.grade(&[]).exits(0);
    assert!(!run.stdout.contains('\x1b') && run.stdout.contains(r"\u{1b}[2J"), "{run:?}");
    for (path, bytes) in desk.files("out") {
        let text = String::from_utf8(bytes).unwrap();
        match path.extension().unwrap().to_str().unwrap() {
            "csv" => assert!(!text.split([',', '\n']).any(|cell| cell.starts_with(['=', '@'])), "{text}"),
            "html" => assert!(!text.contains("<b>") && !text.contains('\x1b'), "{text}"),
            _ => {}
        }
    }
    desk.mark("'=1+1<b> [2J", "2", "");
    desk.grade(&[]).exits(0).says("1 complete");
}

#[test]
fn bad_usage_is_refused_before_anything_is_written() {
    let desk = Desk::with_students(1);
    desk.run(&["grade", "in", "--out", "in/out"]).exits(2).says("overlaps the submissions");
    desk.run(&["grade", "nowhere", "--out", "out"]).exits(2).says("nowhere");
    desk.run(&["grade", "in/s0", "--out", "out"]).exits(2).says("holds no hand-in");
    desk.grade(&["--assignment", "hw2"]).exits(2).says("which has: hw1");
    desk.grade(&["--exercise", "7"]).exits(2).says("no exercise `7`");
    desk.grade(&["--roster", "nobody.csv"]).exits(2).says("nobody.csv");
    assert!(!desk.path("out").exists() && !desk.path("in/out").exists());
}
