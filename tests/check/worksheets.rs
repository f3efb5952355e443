//! Written answers.

use super::{check_file, checks, losers};
use crate::fixture::{read, repository};

fn solved() -> String {
    read(repository().join("solutions/3.3/model_order.md"))
}

fn with_theta_0(answer: &str) -> String {
    solved().replace("theta_0\n11/3", &format!("theta_0\n{answer}"))
}

#[test]
fn a_worksheet_as_people_save_it_gives_the_clean_result() {
    let clean = checks(&check_file("model_order.md", solved(), &["--json"]).exits(0));
    let windows = format!("\u{feff}{}", solved().replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.into_bytes(), utf16] {
        assert_eq!(checks(&check_file("model_order.md", saved, &["--json"])), clean);
    }
}

#[test]
fn a_decimal_needs_three_correct_digits() {
    for (answer, is_right) in [("3.67", true), ("3 2/3", true), ("3.66", false), ("3.7", false), ("-11/3", false)] {
        let run = check_file("model_order.md", with_theta_0(answer), &["--json"]);
        assert_eq!(losers(&run).is_empty(), is_right, "{answer}");
    }
}

#[test]
fn a_known_wrong_answer_is_named_and_the_right_one_is_not_given_away() {
    let run = check_file("model_order.md", with_theta_0("13/4"), &[]).exits(1).says("The test point is in the fit");
    assert!(!run.stdout.contains("11/3"));
}

#[test]
fn a_proof_waits_for_its_mark_and_is_never_a_zero() {
    let all = checks(&check_file("model_order.md", solved(), &["--json"]));
    let manual = all.iter().find(|check| check["kind"] == "manual").unwrap();
    assert!(manual["score"].is_null());
}

#[test]
fn an_answer_below_its_block_is_pointed_out_to_student_and_ta() {
    let below = solved().replace("theta_0\n11/3\n```", "theta_0\n\n```\n11/3");
    let run = check_file("model_order.md", below, &["--json"]).exits(1).says("move that inside");
    assert_eq!(run.json()["exercises"][0]["flags"][0], "the answer `theta_0` seems to be below its block");
}

#[test]
fn a_proof_without_its_block_still_waits_for_a_person() {
    let run = check_file("model_order.md", solved().replace("answer test_set_reuse", "answer reuse"), &["--json"]);
    assert!(losers(&run).is_empty());
    run.says("the worksheet has no block for `test_set_reuse`");
}
