//! Who has each feature, and how rare that makes it.

use std::collections::HashMap;

/// The most meetings that one student has with others. This is what keeps the work linear.
const MOST_MEETINGS: usize = 2_000;
/// A feature that over this share of the class has is a way to solve the exercise.
const COMMON_SHARE: f64 = 0.5;
/// In a small class, a share says little until this many have the feature.
const FEW: usize = 5;

/// Features that exactly the same students have. Most often they are the runs of one passage.
struct Trait {
    /// In ascending order.
    holders: Vec<u32>,
    rarity: f64,
    /// The summed rarity of the features.
    weight: f64,
}

/// An inverted index of a class's features, which are hashes.
pub struct Index {
    /// The rarest first.
    traits: Vec<Trait>,
    trait_of: HashMap<u32, usize>,
    /// Each student's traits that have any rarity, in ascending order.
    owned: Vec<Vec<u32>>,
}

/// 1 for what only two students have, falling to 0 for what much of the class has.
fn rarity(holders: usize, class: usize) -> f64 {
    match holders {
        0..=2 => 1.0,
        _ if holders > FEW && holders as f64 > COMMON_SHARE * class as f64 => 0.0,
        _ => 1.0 - ((holders - 1) as f64).ln() / (class as f64).ln(),
    }
}

impl Index {
    /// Rarity is judged against a class of `class` students.
    pub fn new(features: impl ExactSizeIterator<Item = impl Iterator<Item = u32>>, class: usize) -> Self {
        let owned = vec![Vec::new(); features.len()];
        let mut holders: HashMap<u32, Vec<u32>> = HashMap::new();
        for (own, student) in features.zip(0..) {
            for feature in own {
                let holders = holders.entry(feature).or_default();
                holders.extend((holders.last() != Some(&student)).then_some(student));
            }
        }
        let mut holders = Vec::from_iter(holders);
        holders.sort_unstable_by(|(_, a), (_, b)| (a.len(), a).cmp(&(b.len(), b)));
        let mut index = Self { traits: Vec::new(), trait_of: HashMap::new(), owned };
        for (place, alike) in holders.chunk_by_mut(|a, b| a.1 == b.1).enumerate() {
            let holders = std::mem::take(&mut alike[0].1);
            index.trait_of.extend(alike.iter().map(|(feature, _)| (*feature, place)));
            let rarity = rarity(holders.len(), class);
            for &student in holders.iter().filter(|_| rarity > 0.0) {
                index.owned[student as usize].push(place as u32);
            }
            index.traits.push(Trait { holders, rarity, weight: rarity * alike.len() as f64 });
        }
        index
    }

    pub fn rarity(&self, feature: u32) -> f64 {
        self.traits[self.trait_of[&feature]].rarity
    }

    /// The students who have a feature of this class, in ascending order.
    pub fn holders(&self, feature: u32) -> &[u32] {
        &self.traits[self.trait_of[&feature]].holders
    }

    /// The summed rarity of all that a student has.
    pub fn weight(&self, student: usize) -> f64 {
        self.owned[student].iter().map(|&place| self.traits[place as usize].weight).sum()
    }

    /// The summed rarity of what two students both have.
    pub fn shared_weight(&self, one: usize, other: usize) -> f64 {
        let both = self.owned[one].iter().filter(|place| self.owned[other].binary_search(place).is_ok());
        both.map(|&place| self.traits[place as usize].weight).sum()
    }

    /// Calls `meet` with the other holders of a student's rarest traits, and each trait's weight.
    pub fn neighbours(&self, student: usize, mut meet: impl FnMut(usize, f64)) {
        let traits = self.owned[student].iter().map(|&place| &self.traits[place as usize]);
        let meetings = traits.flat_map(|it| it.holders.iter().map(|&other| (other as usize, it.weight)));
        for (other, weight) in meetings.filter(|(other, _)| *other != student).take(MOST_MEETINGS) {
            meet(other, weight);
        }
    }
}
