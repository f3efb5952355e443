//! Who has each feature, and how rare that makes it.

use std::collections::HashMap;
use std::ops::Range;

/// Through one feature, a student meets at most this many others on each side. This is what keeps
/// the work linear, and members of a larger ring still meet their neighbours.
const NEIGHBOURS: usize = 8;
/// A feature that over this share of the class has is a way to solve the exercise.
const COMMON_SHARE: f64 = 0.25;
/// In a small class, a share says little until this many have the feature.
const FEW: usize = 5;

/// An inverted index of a class's features, which are hashes.
pub struct Index {
    /// Each student's features, sorted, each once.
    features: Vec<Vec<u32>>,
    /// The holders of each feature, in runs, each sorted.
    holders: Vec<u32>,
    /// The run and rarity of each feature that more than one student has.
    shared: HashMap<u32, (Range<u32>, f32)>,
}

/// 1 for what only two students have, falling to 0 for what much of the class has.
fn rarity(holders: usize, class: usize) -> f64 {
    match holders {
        0..=2 => 1.0,
        _ if holders > FEW && holders as f64 > COMMON_SHARE * class as f64 => 0.0,
        _ => (1.0 - ((holders - 1) as f64).ln() / ((class - 1) as f64).ln()).powi(2),
    }
}

impl Index {
    /// Rarity is judged against a class of `class` students.
    pub fn new(mut features: Vec<Vec<u32>>, class: usize) -> Self {
        for own in &mut features {
            own.sort_unstable();
            own.dedup();
        }
        let mut held: Vec<(u32, u32)> = (features.iter().zip(0..))
            .flat_map(|(own, student)| own.iter().map(move |feature| (*feature, student)))
            .collect();
        held.sort_unstable();
        let (mut holders, mut shared) = (Vec::new(), HashMap::new());
        for run in held.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1) {
            let (start, rarity) = (holders.len() as u32, rarity(run.len(), class));
            holders.extend(run.iter().filter(|_| rarity > 0.0).map(|(_, student)| student));
            shared.insert(run[0].0, (start..holders.len() as u32, rarity as f32));
        }
        Self { features, holders, shared }
    }

    pub fn rarity(&self, feature: u32) -> f64 {
        self.shared.get(&feature).map_or(1.0, |(_, rarity)| (*rarity).into())
    }

    pub fn has(&self, student: usize, feature: u32) -> bool {
        self.features[student].binary_search(&feature).is_ok()
    }

    /// The summed rarity of all that a student has.
    pub fn weight(&self, student: usize) -> f64 {
        self.features[student].iter().map(|feature| self.rarity(*feature)).sum()
    }

    /// The summed rarity of what two students both have.
    pub fn shared_weight(&self, one: usize, other: usize) -> f64 {
        let both = self.features[one].iter().filter(|feature| self.has(other, **feature));
        both.map(|feature| self.rarity(*feature)).sum()
    }

    /// Calls `meet` with each other student near `student` in a feature's run, and that feature's rarity.
    pub fn neighbours(&self, student: usize, mut meet: impl FnMut(usize, f64)) {
        for (run, rarity) in self.features[student].iter().filter_map(|feature| self.shared.get(feature)) {
            let holders = &self.holders[run.start as usize..run.end as usize];
            let Ok(at) = holders.binary_search(&(student as u32)) else {
                continue;
            };
            let (before, after) = (holders[..at].iter().rev(), holders[at + 1..].iter());
            for other in before.take(NEIGHBOURS).chain(after.take(NEIGHBOURS)) {
                meet(*other as usize, (*rarity).into());
            }
        }
    }
}
