//! Marks and overrides by a person.

use super::{Desk, MARKS, RIGHT, SPEC};

fn desk() -> Desk {
    let desk = Desk::new();
    for (student, reason) in [("001", "Outliers."), ("002", " Outliers. "), ("003", "Never."), ("004", "")] {
        desk.hand_in(student, RIGHT, reason);
    }
    desk.write("in/004/proof.pdf", "%PDF-1.4");
    desk.grade(&[]).exits(0).says("3 different answers to mark");
    desk
}

#[test]
fn the_page_groups_answers_under_the_rubric_and_links_scans() {
    let desk = desk();
    let page = desk.read("out/marks/1-why.html");
    for part in ["When does a mean mislead?", "It must name outliers.", "To mark: 3 answers"] {
        assert!(page.contains(part), "no {part:?} in {page}");
    }
    let scan = page.split("href=\"").find(|rest| rest.starts_with("scans/")).unwrap().split('"').next().unwrap();
    assert_eq!(desk.read(&format!("out/marks/{scan}")), "%PDF-1.4");
}

#[test]
fn a_mark_holds_for_identical_answers_and_through_regrades_until_the_answer_changes() {
    let desk = desk();
    desk.mark("001", "1.5", "Which ones?");
    desk.mark("003", "0", "");
    let marks = desk.read(MARKS);
    desk.edit(SPEC, "points = 1", "points = 2");
    desk.grade(&[]).exits(0);
    assert_eq!(desk.scores(), ["001|6.5|complete", "002|6.5|complete", "003|5|complete", "004|5|incomplete"]);
    assert_eq!(desk.read(MARKS), marks);
    assert!(desk.read("out/students/002/feedback.html").contains("Which ones?"));

    desk.hand_in("001", RIGHT, "Skewed data.");
    desk.grade(&[]).exits(0);
    assert_eq!(desk.scores()[..2], ["001|5|incomplete", "002|6.5|complete"]);
    assert_eq!(desk.problems(), ["001|answer changed"]);
    assert!(desk.read(MARKS).starts_with(&marks));
}

#[test]
fn marks_saved_again_by_a_spreadsheet_are_read_and_added_to() {
    let desk = desk();
    desk.mark("003", "0~5", "nearly");
    let saved =
        desk.read(MARKS).replace(',', ";").replace('~', ",").replace("\n00", "\n").replace('\n', "\r\n;;;;\r\n");
    desk.write(MARKS, saved);
    desk.hand_in("005", RIGHT, "New.");
    desk.grade(&[]).exits(0);
    assert_eq!(desk.scores()[2], "003|4.5|complete");
    let marks = desk.read(MARKS);
    assert!(marks.ends_with(";;;New.\n") && marks.matches("Never.").count() == 1, "{marks}");
}

#[test]
fn a_bad_mark_is_refused_by_its_line_and_changes_nothing() {
    let desk = desk();
    let (marks, grades) = (desk.read(MARKS), desk.read("out/grades.csv"));
    for (points, why) in [("3", "more than the 2"), ("-1", "below zero"), ("1 May", "not a number")] {
        desk.write(MARKS, &marks);
        desk.mark("003", points, "");
        desk.grade(&[]).exits(2).says("1-why.csv: line 4").says(why);
        assert_eq!(desk.read("out/grades.csv"), grades);
    }
}

#[test]
fn an_override_sets_a_check_an_exercise_or_the_total() {
    let desk = desk();
    let rows = "1,0,means,average on unseen samples,\n002,5.5,1,,\n003,2,,,Copied.\n";
    desk.append("out/overrides.csv", rows);
    desk.grade(&[])
        .exits(0)
        .says("3 scores moved")
        .says("003: overrides.csv sets the total to 2, but the work earns 4");
    assert_eq!(desk.scores(), ["001|3|incomplete", "002|5.5|complete", "003|2|complete", "004|4|incomplete"]);
    assert!(desk.read("out/students/003/feedback.html").contains("Copied."));
    assert_eq!(desk.rows("out/changes.csv", &["why"])[1], "exercise 1 went from 4 to 5.5 because of an override");
    desk.edit("out/overrides.csv", "003,2", "003,20");
    desk.grade(&[]).exits(2).says("more than the 6");
    desk.edit("out/overrides.csv", "003,20", "003,2");
    desk.append("out/overrides.csv", "77,1,,,\n");
    desk.grade(&[]).exits(2).says("overrides.csv: line 5").says("no student \"77\"");
    desk.edit("out/overrides.csv", "exercise", "excercise");
    desk.grade(&[]).exits(2).says("overrides.csv").says("exercise");
}

#[test]
fn the_page_follows_a_scan_that_is_replaced() {
    let desk = desk();
    std::fs::rename(desk.path("in/004/proof.pdf"), desk.path("in/004/better.pdf")).unwrap();
    desk.grade(&[]).exits(0);
    assert!(desk.read("out/marks/1-why.html").contains("better.pdf"));
}
