//! The lines of two files that match, for a person to read side by side.

use crate::fingerprint::{Fingerprint, Run};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

/// A passage goes on across this many runs that differ, which is one small edit.
const LONGEST_GAP: usize = 16;
/// Places tried for the start of a passage, so that a file of repeats takes no longer.
const MOST_PLACES: usize = 8;
/// A passage with less summed rarity is an idiom.
const LEAST_WEIGHT: f64 = 1.5;

/// Positions of runs in the two files.
struct Passage {
    left: Range<usize>,
    right: Range<usize>,
    weight: f64,
}

fn lines(runs: &[Run]) -> Range<usize> {
    runs[0].lines().start..runs[runs.len() - 1].lines().end
}

/// Of the `places` in `right` where `left` starts, the first that goes on alike for longest.
fn likeliest(left: &[Run], right: &[Run], places: &[usize]) -> usize {
    let length = |place: usize| left.iter().zip(&right[place..]).take_while(|(a, b)| a.hash == b.hash).count();
    places.iter().take(MOST_PLACES).copied().min_by_key(|&place| Reverse(length(place))).unwrap_or(0)
}

/// Ranges of lines, from 0, in the order of the left file. `rarity` is `None` for the starter's runs.
pub fn matching(
    left: &Fingerprint,
    right: &Fingerprint,
    rarity: impl Fn(u32) -> Option<f64>,
) -> Vec<(Range<usize>, Range<usize>)> {
    let mut places: HashMap<u32, Vec<usize>> = HashMap::new();
    for (at, run) in right.runs.iter().enumerate() {
        places.entry(run.hash).or_default().push(at);
    }
    let mut passages: Vec<Passage> = Vec::new();
    for (at, run) in left.runs.iter().enumerate() {
        let Some((places, weight)) = places.get(&run.hash).zip(rarity(run.hash)) else {
            continue;
        };
        let onward = |passage: &Passage| {
            let next = *places.get(places.partition_point(|place| *place < passage.right.end))?;
            ((next - passage.right.end).max(at - passage.left.end) <= LONGEST_GAP).then_some(next)
        };
        match passages.last_mut().and_then(|last| Some((onward(last)?, last))) {
            Some((next, last)) => {
                (last.left.end, last.right.end, last.weight) = (at + 1, next + 1, last.weight + weight)
            }
            None => {
                let start = likeliest(&left.runs[at..], &right.runs, places);
                passages.push(Passage { left: at..at + 1, right: start..start + 1, weight });
            }
        }
    }
    let least =
        passages.iter().map(|passage| passage.weight).fold(0.0, f64::max).clamp(f64::MIN_POSITIVE, LEAST_WEIGHT);
    let telling = passages.into_iter().filter(|passage| passage.weight >= least);
    telling.map(|passage| (lines(&left.runs[passage.left]), lines(&right.runs[passage.right]))).collect()
}
