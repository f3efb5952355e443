//! Which pairs come first, and what is shown of them.

mod class;

use class::{Class, STARTER};
use grader_similarity::{Fingerprint, Pair, Submission, pairs};

const ORIGINAL: &str = "\
fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(|a, b| a.total_cmp(b));
    let middle = sorted.len() / 2;
    (sorted[middle] + sorted[sorted.len() - 1 - middle]) / 2.0
}

fn spread(values: &[f64]) -> f64 {
    let centre = median(values);
    let gaps: Vec<f64> = values.iter().map(|value| (value - centre).abs()).collect();
    median(&gaps)
}
";

const DISGUISED: &str = "\
use std::fmt;
// All my own work.
#[inline]
pub fn width(xs: &[f64]) -> f64 {
    let m: f64 = mid(xs); println!(\"{m}\");
    let d = xs.iter()
        .map(|x| { (x - m).abs() }).collect::<Vec<_>>();
    return mid(&d);
}
fn mid(xs: &[f64]) -> f64 { /* sort first */
    let mut s = xs.to_vec(); s.sort_by(|p, q| p.total_cmp(q));
    let h = s.len()/2; (s[h] + s[s.len()-1-h]) / 2_f64 }
";

fn work(source: &str, wrong_answer: Option<&str>) -> Submission {
    let wrong_answers = wrong_answer.map(|text| ("ridge".into(), text.into())).into_iter().collect();
    Submission { code: Fingerprint::of(source), wrong_answers }
}

/// How many of the class's copies are among its first `most` pairs.
fn copies_found(class: &Class, most: usize) -> usize {
    let top = pairs(STARTER, &class.submissions(), most);
    top.iter().filter(|pair| class.copies.contains(&(pair.left, pair.right))).count()
}

/// The pairs of an honest class that two more students have joined, as its first two.
fn among_others(one: Submission, other: Submission) -> Vec<Pair> {
    pairs(STARTER, &[vec![one, other], Class::generate(40, 0, 1).submissions()].concat(), 1000)
}

#[test]
fn nine_of_ten_disguised_copies_are_among_the_top_fifteen_pairs_of_two_hundred_students() {
    let found: Vec<usize> = (1..=5).map(|seed| copies_found(&Class::generate(200, 10, seed), 15)).collect();
    assert!(found.iter().all(|&found| found >= 9), "{found:?}");
}

#[test]
fn a_disguise_changes_neither_the_score_nor_the_lines_that_match() {
    let plain = among_others(work(ORIGINAL, None), work(ORIGINAL, None)).remove(0);
    let disguised = among_others(work(ORIGINAL, None), work(DISGUISED, None)).remove(0);
    assert_eq!((disguised.left, disguised.right, disguised.score), (0, 1, plain.score));
    assert_eq!(disguised.matches, [(0..5, 9..12), (7..11, 3..8)]);
}

#[test]
fn files_that_share_only_the_starter_are_no_pair() {
    assert_eq!(pairs(STARTER, &[work(STARTER, None), work(STARTER, None), work("", None)], 10), []);
    assert_eq!(pairs(STARTER, &[], 10), []);
}

#[test]
fn what_the_whole_class_shares_is_no_evidence() {
    let mut class = vec![work(ORIGINAL, Some("inv(X'X + lambda I) X'y")); 30];
    assert_eq!(pairs(STARTER, &class, 10), []);
    class.truncate(2);
    assert_eq!(pairs(STARTER, &class, 10).len(), 1);
}

#[test]
fn a_rare_wrong_answer_is_evidence_and_a_wrong_choice_is_not() {
    let pair_of = |one, other| {
        let all = among_others(work(STARTER, Some(one)), work(STARTER, Some(other)));
        all.into_iter().find(|pair| (pair.left, pair.right) == (0, 1))
    };
    let pair = pair_of("inv(X'X + 7 I) y", "inv(X'X+7*I)*y").unwrap();
    assert_eq!(pair.shared_answers, [("ridge".into(), "inv(X'X + 7 I) y".into())]);
    assert_eq!(pair_of("variance", "variance"), None);
}

#[test]
fn every_member_of_a_ring_is_in_a_top_pair() {
    let mut class = Class::generate(200, 0, 2).submissions();
    class.splice(0..0, vec![work(ORIGINAL, None); 6]);
    let top = pairs(STARTER, &class, 15);
    assert!((0..6).all(|member| top.iter().any(|pair| pair.right < 6 && [pair.left, pair.right].contains(&member))));
}

#[test]
fn the_pairs_scored_grow_only_in_step_with_the_class() {
    let class = Class::generate(400, 0, 3).submissions();
    assert!(pairs(STARTER, &class, usize::MAX).len() <= 8 * class.len());
}

#[test]
fn a_file_cut_off_anywhere_is_read_and_matches_only_lines_that_exist() {
    for source in [DISGUISED, "#!['a r#\"é\u{feff} /* ::< ( use \r\n let x: println!("] {
        for (end, _) in source.char_indices() {
            let cut = &source[..end];
            for pair in pairs("", &[work(cut, None), work(source, None)], 1) {
                assert!(pair.matches.iter().all(|(left, _)| left.end <= cut.lines().count()), "{cut}");
            }
        }
    }
}
