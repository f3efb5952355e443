//! Finds each student's likeliest partners, and scores those pairs.

use crate::index::Index;
use crate::{Fingerprint, answers, passages};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// Partners scored in full for each student, by code and again by answers.
const PARTNERS: usize = 4;
/// Added to the weight of a file, so that sharing all of very little counts for little.
const DOUBT: f64 = 30.0;
/// Below this, a pair is not worth anyone's time.
const LEAST_SCORE: f64 = 0.05;

/// One student's work on one exercise.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// Their source file.
    pub code: Fingerprint,
    /// The typed answers that were judged wrong, as (key, text).
    pub wrong_answers: Vec<(String, String)>,
}

/// Two submissions that share rare things.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// The position of the earlier submission.
    pub left: usize,
    /// The position of the later one.
    pub right: usize,
    /// From 0 to 1. It orders pairs, also across exercises, and is not a probability.
    pub score: f64,
    /// Matching lines of the left and the right file, counted from 0.
    pub matches: Vec<(Range<usize>, Range<usize>)>,
    /// The rare wrong answers that both give, as (key, the left one's text).
    pub shared_answers: Vec<(String, String)>,
}

struct Class<'a> {
    submissions: &'a [Submission],
    code: Index,
    answers: Index,
    weights: Vec<f64>,
}

/// The `most` highest-scoring pairs of one exercise, best first. The work is linear in the class.
pub fn pairs(starter: &str, submissions: &[Submission], most: usize) -> Vec<Pair> {
    let starter: HashSet<u32> = Fingerprint::of(starter).runs.iter().map(|run| run.hash).collect();
    let class = Class::new(&starter, submissions);
    let mut scored: Vec<_> =
        class.candidates().into_iter().map(|(left, right)| (class.score(left, right), left, right)).collect();
    scored.retain(|(score, ..)| *score >= LEAST_SCORE);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rarity = |hash| (!starter.contains(&hash)).then(|| class.code.rarity(hash));
    let pair = |(score, left, right): (f64, usize, usize)| Pair {
        left,
        right,
        score,
        matches: passages::matching(&submissions[left].code, &submissions[right].code, rarity),
        shared_answers: class.shared_answers(left, right).map(|(answer, _)| answer.clone()).collect(),
    };
    scored.into_iter().take(most).map(pair).collect()
}

impl<'a> Class<'a> {
    fn new(starter: &HashSet<u32>, submissions: &'a [Submission]) -> Self {
        let own_runs =
            |work: &'a Submission| work.code.runs.iter().map(|run| run.hash).filter(|hash| !starter.contains(hash));
        // Those who hand in only the starter make nothing rarer.
        let has_work = |work: &&'a Submission| own_runs(work).next().is_some() || !work.wrong_answers.is_empty();
        let workers = submissions.iter().filter(has_work).count();
        let wrong = submissions.iter().map(|work| work.wrong_answers.iter().map(answers::feature));
        let (code, answers) = (Index::new(submissions.iter().map(own_runs), workers), Index::new(wrong, workers));
        let weights = (0..submissions.len()).map(|student| code.weight(student)).collect();
        Self { submissions, code, answers, weights }
    }

    fn candidates(&self) -> BTreeSet<(usize, usize)> {
        let (mut candidates, mut shared) = (BTreeSet::new(), vec![0.0; self.submissions.len()]);
        for (index, student) in [&self.code, &self.answers]
            .into_iter()
            .flat_map(|index| (0..self.submissions.len()).map(move |student| (index, student)))
        {
            let mut met = Vec::new();
            index.neighbours(student, |other, rarity| {
                met.extend((shared[other] == 0.0).then_some(other));
                shared[other] += rarity;
            });
            let mut met: Vec<(f64, usize)> =
                met.into_iter().map(|other| (std::mem::take(&mut shared[other]), other)).collect();
            if met.len() > PARTNERS {
                met.select_nth_unstable_by(PARTNERS, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            }
            candidates.extend(met.iter().take(PARTNERS).map(|&(_, other)| (student.min(other), student.max(other))));
        }
        candidates
    }

    fn shared_answers(&self, left: usize, right: usize) -> impl Iterator<Item = (&'a (String, String), f64)> {
        self.submissions[left].wrong_answers.iter().filter_map(move |answer| {
            let feature = answers::feature(answer);
            let holders = self.answers.holders(feature);
            holders.binary_search(&(right as u32)).ok()?;
            // Each further student with this answer is one more who could have come to it alone.
            let evidence = self.answers.rarity(feature) * answers::evidence(&answer.1) / (holders.len() - 1) as f64;
            (evidence > 0.0).then_some((answer, evidence))
        })
    }

    /// The share of the smaller file's rare code that the other has too, so padding hides nothing.
    /// Each shared answer then closes part of the gap to 1.
    fn score(&self, left: usize, right: usize) -> f64 {
        let code = self.code.shared_weight(left, right) / (self.weights[left].min(self.weights[right]) + DOUBT);
        self.shared_answers(left, right).fold(code, |score, (_, evidence)| score + (1.0 - score) * evidence)
    }
}
