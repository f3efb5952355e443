//! From Canvas's download and gradebook, back to its gradebook.

use super::{Desk, RIGHT, SUMMED, worksheet, zip};

const GRADEBOOK: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,hw1 (501),Quiz (502),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,100.00,10.00,(read only)
\"Example, Ann\",11,00123,ann1,A,,7.50,75.00
\"Example, Ann\",12,00124,ann2,A,,,
\"דוגמה, דנה\",13,00125,dana,B,1.00,EX,
\"Absent, Al\",14,00126,al,B,3.00,,
\"Excused, Ed\",15,00127,ed,B,EX,,
\"Student, Test\",99,,abc,B,,,
";
const OPTIONS: [&str; 4] = ["--assignment", "hw1", "--roster", "gradebook.csv"];

fn desk() -> Desk {
    let (desk, sheet) = (Desk::new(), worksheet("Outliers."));
    let download = zip(&[
        ("exampleann_11_901_means-1.rs", RIGHT),
        ("exampleann_11_902_means.md", &sheet),
        ("exampleann_12_903_means.rs", SUMMED),
        ("exampleann_12_904_means-2.md", &sheet),
        ("דוגמהדנה_LATE_13_905_means-0b7e6f0c-52a4-4f0e-9d0b-3c1f6a2e7d11.rs", RIGHT),
        ("דוגמהדנה_LATE_13_906_means.md", &sheet),
        ("excuseded_15_907_means.rs", RIGHT),
        ("excuseded_15_908_means.md", &sheet),
    ]);
    desk.write("in", download);
    desk.write("gradebook.csv", GRADEBOOK);
    desk.grade(&OPTIONS).exits(0).says("Left out of the upload for missing marks: 4 totals");
    assert_eq!(desk.read("out/upload/gradebook.csv"), format!("\u{feff}{GRADEBOOK}"));
    desk.mark("11", "2", "");
    desk
}

#[test]
fn only_the_cells_of_final_grades_are_filled_in() {
    let desk = desk();
    desk.grade(&OPTIONS).exits(0).says("3 grades in \"hw1 (501)\", scaled to 100");
    assert_eq!(
        desk.scores(),
        ["11|15|complete", "12|7.5|complete", "13|13.5|complete", "14||absent", "15|15|complete"]
    );
    let filled = GRADEBOOK.replace("ann1,A,", "ann1,A,100.00").replace("ann2,A,", "ann2,A,50.00");
    assert_eq!(desk.read("out/upload/gradebook.csv"), format!("\u{feff}{}", filled.replace("B,1.00", "B,90.00")));
    assert_eq!(desk.problems(), ["15|not exported", "13|lateness unknown", "14|not handed in"]);

    desk.write("out/extensions.csv", "student;deadline;submitted\n13;26.03.2027;28.03.2027 10:00\n");
    desk.grade(&OPTIONS).exits(0).says("the late penalty changed");
    assert_eq!(desk.rows("out/grades.csv", &["score", "days_late", "percent_lost"])[2], "12|2|20");
    desk.run(&["explain", "out", "ann example"]).exits(2).says("2 students fit");
    desk.run(&["explain", "out", "דנה"]).exits(0).says("2 days late");
}

#[test]
fn a_gradebook_saved_by_a_german_spreadsheet_comes_back_in_its_own_style() {
    let desk = desk();
    let german = GRADEBOOK.replace(", ", "_").replace(',', ";").replace('_', ", ").replace('.', ",").replace('"', "");
    desk.write("gradebook.csv", format!("\u{feff}{}\r\n;;;;;;;\r\n", german.replace('\n', "\r\n")));
    desk.grade(&OPTIONS).exits(0);
    assert!(desk.read("out/upload/gradebook.csv").contains("Example, Ann;11;00123;ann1;A;100,00;7,50;75,00\n"));
}

#[test]
fn one_members_hand_in_counts_for_the_group_and_is_no_copy() {
    let desk = desk();
    desk.write("groups.csv", "name,canvas_user_id,user_id,group_name\nAnn,12,00124,Team 1\nAl,14,00126,Team 1\n");
    desk.grade(&[&OPTIONS[..], &["--groups", "groups.csv"]].concat()).exits(0);
    assert!(desk.read("out/changes.csv").contains("14,,7.5,the work has come in"));
    assert_eq!(desk.scores()[3], "14|7.5|complete");
    assert!(!desk.read("out/class.html").contains("(<bdi>Absent, Al</bdi>)"));
}

#[test]
fn an_unclear_column_is_asked_for() {
    let desk = desk();
    desk.grade(&["--forget"]).exits(0).says("give Canvas's gradebook as --roster");
    desk.grade(&["--roster", "gradebook.csv"]).exits(2).says("--column").says("Quiz (502)");
    desk.grade(&["--roster", "gradebook.csv", "--column", "quiz"]).exits(0).says("scaled to 10");
    desk.grade(&["--roster", "out/upload/gradebook.csv", "--column", "quiz"]).exits(2).says("would write over it");
}

#[test]
fn a_run_that_leaves_out_the_assignment_and_roster_still_has_them() {
    let desk = desk();
    desk.grade(&OPTIONS).exits(0);
    let before = desk.files("out");
    desk.grade(&[]).exits(0).says("As in the last run: --assignment hw1 --roster /");
    desk.grade(&["--exercise", "1"]).exits(2).says("holds the assignment `hw1`");
    assert_eq!(desk.files("out"), before);
}

#[test]
fn a_canvas_id_that_is_another_students_number_is_held() {
    let desk = desk();
    desk.write("list.csv", "id,name\n11,Ann Example\n12,Bo Other\n");
    desk.grade(&["--roster", "list.csv"]).exits(0);
    assert_eq!(desk.scores()[..2], ["11|15|complete", "12|7.5|held"]);
}
