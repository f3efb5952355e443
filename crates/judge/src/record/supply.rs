//! Drawing different cases from a set of inputs, until there are enough.

use super::{Recorder, VISIBLE_SEED};
use crate::draw::{self, Attempt, Choices, Dice};
use crate::recording::Case;
use crate::{Error, Result, Symbols};
use std::ops::Range;

/// Draws in a row that `given` or `fair` may refuse. One that lets 1% through never gets this far.
const MOST_REFUSALS: usize = 3000;
/// Draws in a row that may repeat earlier cases, before the inputs are deemed to have no more.
const MOST_REPEATS: usize = 100;
/// The share of a check's cases over which sizes grow to their largest.
const GROWING_SHARE: f64 = 0.7;
/// Failed draws that count as one case towards growth, or a domain without tiny cases would never be left.
const FAILURES_PER_STEP: f64 = 24.0;

/// The state of drawing from one set of inputs.
pub struct Supply<'a> {
    inputs: &'a str,
    dice: Dice,
    wanted: usize,
    given_out: Vec<Symbols>,
    failures: usize,
    is_dry: bool,
    /// Draws that `fair` refused.
    pub unfair: usize,
}

impl<'a> Supply<'a> {
    /// Cases for the check or answer called `purpose`, which grow from tiny to large over `wanted` of them.
    pub fn new(seed: u64, purpose: &str, inputs: &'a str, wanted: usize) -> Self {
        Self {
            inputs,
            dice: Dice::new(seed, &[purpose, inputs]),
            wanted,
            given_out: Vec::new(),
            failures: 0,
            is_dry: false,
            unfair: 0,
        }
    }

    /// How many cases have been drawn, fair or not.
    pub fn drawn(&self) -> usize {
        self.given_out.len() + self.unfair
    }

    /// The first case is as small as the inputs allow, unless there are too few cases to spare one.
    fn growth(&self) -> f64 {
        let progress = self.given_out.len() as f64 + self.failures as f64 / FAILURES_PER_STEP;
        let is_smallest = self.given_out.is_empty() && self.wanted > 2 && progress < 1.0;
        if is_smallest {
            return 0.0;
        }
        ((progress + 0.5) / (GROWING_SHARE * self.wanted as f64)).min(1.0)
    }
}

impl Recorder<'_> {
    pub(super) fn attempt(&mut self, name: &str, choices: Choices) -> Result<Attempt> {
        draw::attempt(&mut self.evaluator, &self.data, name, &self.plan.inputs[name], choices)
    }

    /// `count` new cases, or all that the inputs have left.
    pub(super) fn draw_cases(&mut self, supply: &mut Supply, count: usize, span: &Range<usize>) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        let (mut refusals, mut repeats) = (0, 0);
        while cases.len() < count && !supply.is_dry {
            let growth = supply.growth();
            match self.attempt(supply.inputs, Choices::Growing(&mut supply.dice, growth))? {
                Attempt::Case(symbols, _) if supply.given_out.contains(&symbols) => {
                    (refusals, repeats) = (0, repeats + 1)
                }
                Attempt::Case(symbols, tape) => {
                    supply.is_dry = tape.is_blank();
                    supply.given_out.push(symbols.clone());
                    cases.push(Case { symbols, draw: Some(tape), ..Case::default() });
                    (refusals, repeats) = (0, 0);
                    continue;
                }
                Attempt::Unfair => (refusals, supply.unfair) = (refusals + 1, supply.unfair + 1),
                Attempt::Outside => refusals += 1,
            }
            supply.failures += 1;
            supply.is_dry = repeats >= MOST_REPEATS && growth == 1.0;
            if refusals == MOST_REFUSALS {
                return Err(self.nothing_gets_through(supply.inputs, span));
            }
        }
        Ok(cases)
    }

    /// The one case that snapshots and plots take from a set of inputs.
    pub(super) fn fixed_symbols(&mut self, with: Option<&str>, span: &Range<usize>) -> Result<Symbols> {
        let Some(name) = with else { return Ok(Vec::new()) };
        let mut dice = Dice::new(VISIBLE_SEED, &[name]);
        for _ in 0..MOST_REFUSALS {
            if let Attempt::Case(symbols, _) = self.attempt(name, Choices::Largest(&mut dice))? {
                return Ok(symbols);
            }
        }
        Err(self.nothing_gets_through(name, span))
    }

    fn nothing_gets_through(&self, inputs: &str, span: &Range<usize>) -> Error {
        self.problem(
            span,
            format!(
                "this is vacuous: `given` and `fair` of the inputs `{inputs}` refused {MOST_REFUSALS} draws in a row"
            ),
        )
    }
}
