//! Second runs, hidden cases and appeals.

use super::{Desk, RIGHT, SPEC, SUMMED};
use serde_json::Value;

/// The inputs of the hidden case that `explain` shows.
fn hidden_case(desk: &Desk, student: &str) -> String {
    let said = desk.run(&["explain", "out", student]).exits(0).stdout;
    said.split_once("A hidden case").unwrap().1.lines().find(|line| line.contains("x = ")).unwrap().into()
}

#[test]
fn a_second_run_redoes_only_what_changed_and_says_whose_score_moved() {
    let desk = Desk::with_students(3);
    desk.grade(&["--jobs", "2"]).exits(0).says("Graded in this run: 3.");
    let first = desk.files("out");
    desk.grade(&[]).exits(0).says("Graded in this run: 0.");
    assert_eq!(desk.files("out"), first);

    let earlier = desk.read("out/students/s2/result.json");
    desk.hand_in("s2", RIGHT, "Outliers.");
    desk.grade(&[]).exits(0).says("Graded in this run: 1.").says("s2: 1 to 4");
    assert!(desk.rows("out/changes.csv", &["why"])[0].contains("the student's files changed"));
    assert_eq!(desk.read("out/history/1/s2.json"), earlier);

    desk.edit(SPEC, "points = 1", "points = 3");
    desk.grade(&[]).exits(0).says("3 scores moved");
    assert!(
        desk.read("out/changes.csv").contains("the spec or solutions changed (average on a worked example: 1 to 3)")
    );
}

#[test]
fn one_job_and_two_give_the_same_results() {
    let desk = Desk::with_students(6);
    desk.grade(&["--jobs", "2"]).exits(0);
    let two = desk.files("out");
    desk.start_over();
    desk.grade(&["--jobs", "1"]).exits(0);
    assert_eq!(desk.files("out"), two);
}

#[test]
fn a_hidden_case_is_shown_to_the_ta_and_never_to_the_student() {
    let desk = Desk::new();
    desk.hand_in("leaky", "pub fn average(x: &[f64]) -> f64 { println!(\"{x:?}\"); panic!(\"{x:?}\") }", "");
    desk.grade(&[]).exits(0);
    assert!(hidden_case(&desk, "leaky").contains("x = ["));
    let result: Value = serde_json::from_str(&desk.read("out/students/leaky/result.json")).unwrap();
    let hidden = &result["exercises"][0]["checks"][2];
    assert_eq!((&hidden["message"], &hidden["evidence"]), (&"it panicked on a hidden case".into(), &Value::Null));
    for part in ["files", "spec", "seed", "grader", "toolchain"] {
        assert!(!result["computed_from"]["1"][part].is_null(), "{result}");
    }
    let page = desk.read("out/students/leaky/feedback.html");
    let (_, rest) = page.split_once("average on unseen samples").unwrap();
    assert!(rest.contains("it panicked on a hidden case") && !rest.contains("x = "), "{rest}");
    desk.run(&["explain", "out", "nobody"]).exits(2).says("no student here");
    desk.run(&["explain", "in", "leaky"]).exits(2).says("not a folder that `grader grade` wrote");
}

#[test]
fn each_output_folder_has_a_secret_seed_of_its_own() {
    let desk = Desk::with_students(1);
    desk.grade(&[]).exits(0);
    desk.run(&["grade", "in", "--out", "other"]).exits(0);
    let seed: Value = serde_json::from_str(&desk.read("out/state/seed.json")).unwrap();
    for file in ["other/state/seed.json", "out/students/s0/result.json"] {
        assert!(!desk.read(file).contains(&seed["data"].to_string()));
    }
}

#[test]
fn the_class_page_counts_mistakes_and_shows_copies_side_by_side() {
    let desk = Desk::with_students(20);
    let unusual = |a: &str, b: &str| {
        format!(
            "pub fn average(x: &[f64]) -> f64 {{\nlet (mut {a}, mut {b}) = (0.0, 0_u32);\nfor value in x.iter().rev() {{\n\
             {b} = {b}.wrapping_add(1);\n{a} += (value - {a}) / f64::from({b});\n}}\nassert!({b} > 0 || x.is_empty());\n{a}\n}}\n"
        )
    };
    desk.hand_in("s0", &unusual("running", "seen"), "");
    desk.hand_in("s1", &unusual("m", "k"), "");
    desk.hand_in("s3", SUMMED, "");
    desk.grade(&[]).exits(0);
    assert_eq!(desk.scores()[..2], ["s0|4|incomplete", "s1|4|incomplete"]);
    let page = desk.read("out/class.html");
    for part in
        ["<strong>35%</strong>", "The sum is not divided", "<bdi>s0</bdi> and <bdi>s1</bdi>", "k = k.wrapping_add(1);"]
    {
        assert!(page.contains(part), "no {part:?} in {page}");
    }
}

#[test]
fn a_bare_rerun_grades_the_same_exercises() {
    let desk = Desk::with_students(1);
    desk.run(&["new", "2", "other"]).exits(0);
    desk.grade(&["--exercise", "1"]).exits(0);
    desk.grade(&[]).exits(0).says("As in the last run: --exercise 1").says("of 6 points");
}
