//! Decides which of the examples' patterns an input may break, when no validator can be asked.

use std::sync::OnceLock;

use super::super::check::Condition;
use super::super::format::Format;
use super::super::infer::{Change, EVEN, relaxed};
use super::basis::Basis;
use super::checks::Checks;
use super::draw::{draw, scaled};
use super::probe::Breach;
use crate::model::{Random, Result};

/// The inputs before this index keep everything that the examples show.
const FIRST_LOOSE_INDEX: u64 = 24;
/// From this index on, inputs also break what is more likely real than not.
const FIRST_BOLD_INDEX: u64 = 100;
/// The safer of those changes come first: each waits this many more inputs if its odds are twice as high.
const DELAY_PER_DOUBLING: f64 = 70.0;
/// The chance, in percent, that an input is allowed each change of these two kinds.
const LOOSE_CHANCE: usize = 80;
const BOLD_CHANCE: usize = 40;
/// The same for the changes that make an input quite unlike the examples.
const RARE_CHANCE: usize = 25;
/// How many inputs the reference is tried on for each change, and how many are drawn to find them.
const TRIALS: usize = 4;
const MAX_TRIAL_DRAWS: usize = 300;
const MAX_TRIAL_VALUES: usize = 2000;

/// Remembers which changes lead to inputs that the reference cannot answer. Those are never made.
pub struct Guesses {
    /// How many of the trials fail even if they keep every pattern.
    usual_failures: OnceLock<Result<usize>>,
    /// For each doubt, and last for reading keywords as free words, whether its trials went well.
    is_sound: Vec<OnceLock<Result<bool>>>,
}

impl Guesses {
    pub fn new(basis: &Basis) -> Self {
        Self {
            usual_failures: OnceLock::new(),
            is_sound: vec![OnceLock::new(); basis.doubts.len() + 1],
        }
    }

    /// The format for the input of this index. With no reference to warn of a bad guess, none is bold.
    pub fn format(
        &self,
        basis: &Basis,
        checks: &Checks,
        index: u64,
        random: &mut Random,
    ) -> Result<Format> {
        let is_bold = index >= FIRST_BOLD_INDEX && checks.reference.is_some();
        if let Some(free) = basis
            .free_words
            .as_ref()
            .filter(|_| is_bold && random.percent(RARE_CHANCE))
        {
            let is_new = |input: &[u8]| !basis.observed.allows(input);
            if self.is_sound(basis, checks, basis.doubts.len(), || trials(free, is_new))? {
                return Ok(free.clone());
            }
        }
        let mut taken = Vec::new();
        for (number, doubt) in basis.doubts.iter().enumerate() {
            let chance = if matches!(doubt.change, Change::Lengthen(_)) {
                RARE_CHANCE
            } else {
                BOLD_CHANCE
            };
            let is_taken = match doubt.odds < EVEN {
                true => index >= FIRST_LOOSE_INDEX && random.percent(LOOSE_CHANCE),
                false => {
                    is_bold
                        && (index - FIRST_BOLD_INDEX) as f64 >= doubt.odds * DELAY_PER_DOUBLING
                        && random.percent(chance)
                }
            };
            if is_taken && self.is_sound(basis, checks, number, || trials_of(basis, number))? {
                taken.push(doubt);
            }
        }
        Ok(relaxed(&basis.observed, taken))
    }

    fn is_sound(
        &self,
        basis: &Basis,
        checks: &Checks,
        number: usize,
        inputs: impl FnOnce() -> Vec<Vec<u8>>,
    ) -> Result<bool> {
        let usual = self.usual_failures(basis, checks)?;
        let learn = || Ok(failures(checks, inputs, usual + 1)? <= usual);
        checks.learn_once(&self.is_sound[number], learn).copied()
    }

    /// Whether the reference fails on most inputs that keep every pattern. The format then lacks some rule.
    pub fn misses_a_rule(&self, basis: &Basis, checks: &Checks) -> Result<bool> {
        Ok(!basis.examples.is_empty() && self.usual_failures(basis, checks)? == TRIALS - 1)
    }

    fn usual_failures(&self, basis: &Basis, checks: &Checks) -> Result<usize> {
        let inputs = || trials(&basis.observed, |input| basis.observed.allows(input));
        let learn = || failures(checks, inputs, TRIALS - 1);
        checks.learn_once(&self.usual_failures, learn).copied()
    }
}

/// On how many of the inputs the reference fails, up to `enough`.
fn failures(
    checks: &Checks,
    inputs: impl FnOnce() -> Vec<Vec<u8>>,
    enough: usize,
) -> Result<usize> {
    let mut count = 0;
    if let Some(reference) = &checks.reference {
        for input in inputs() {
            count += usize::from(count < enough && !reference(&input)?);
        }
    }
    Ok(count)
}

/// Inputs that need one change, and as far as possible no other.
fn trials_of(basis: &Basis, number: usize) -> Vec<Vec<u8>> {
    let doubt = &basis.doubts[number];
    let mut format = relaxed(&basis.observed, [doubt]);
    match doubt.change {
        Change::SetAside(condition) => {
            let (format, condition) = without_stricter(&basis.observed, condition);
            let breach = Breach::new(&format, condition);
            return trials(&breach.roomy, |input| breach.is_shown_by(input));
        }
        Change::Min(id, bound) | Change::Max(id, bound)
            if format.fields[id].list.is_none() || format.is_size(id) =>
        {
            format.fields[id].set_bounds(bound, bound);
        }
        _ => {}
    }
    trials(&format, |input| !basis.observed.allows(input))
}

/// No input can break `a <= b` while `a < b` is kept. Also gives the condition's new place.
fn without_stricter(format: &Format, condition: Condition) -> (Format, Condition) {
    let mut format = format.clone();
    let Condition::Relation(id, place) = condition else {
        return (format, condition);
    };
    let relations = &mut format.fields[id].relations;
    let relation = relations.remove(place);
    relations.retain(|own| !own.comparison.is_strict() || own.right != relation.right);
    relations.push(relation);
    let place = relations.len() - 1;
    (format, Condition::Relation(id, place))
}

/// They do not depend on any seed.
fn trials(format: &Format, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<Vec<u8>> {
    let (format, mut random) = (
        scaled(format, 4, i64::MAX),
        Random::new("input-format trials", 0, 0),
    );
    let drawn = (0..MAX_TRIAL_DRAWS)
        .filter_map(|_| draw(&format, None, MAX_TRIAL_VALUES, &mut random).ok());
    let mut inputs = Vec::from_iter(
        drawn
            .map(|drawn| drawn.input)
            .filter(|input| is_wanted(input))
            .take(TRIALS),
    );
    inputs.dedup();
    inputs
}
