//! Sifting the candidates in the harness: all on the failing input, and the survivors on ever more inputs.
//!
//! It only finds the few that are worth a real build, so nothing that it says is shown.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use super::batch::{Input, Outcome};
use super::harness::Harness;
use super::subject::accepts;
use super::supply::Supply;
use crate::model::{Result, Solver, Test};
use crate::syntax::Language;

/// An edit may take this many times the original's steps and time.
const SLACK: u32 = 4;
const EXTRA_TIME: Duration = Duration::from_millis(60);
/// What the first round may cost, in the nanoseconds of [`Prices`], and what each later one may.
const FIRST_BUDGET: u64 = 3_000_000_000;
const LATER_BUDGET: u64 = 1_000_000_000;
/// A later round is cut to fewer inputs rather than to fewer candidates than this.
const MIN_CANDIDATES: u64 = 8;
/// A run that takes longer than this is priced by its measured time.
const LONG_RUN: Duration = Duration::from_millis(5);
const FIRST_INPUTS: usize = 3;
/// What a run may cost beyond the original's, which may have stopped early. The fewer the candidates,
/// the more each gets, within these bounds.
const ALLOWANCE: [u64; 2] = [3_000_000, 100_000_000];

/// About how many nanoseconds things take. They turn counts into one budget, and are never measured.
#[derive(Clone, Copy)]
pub struct Prices {
    run: u64,
    step: u64,
    input_byte: u64,
    source_byte: u64,
}

impl Prices {
    pub fn of(language: Language) -> Self {
        let [run, step, input_byte, source_byte] = match language {
            Language::C | Language::Cpp => [300_000, 15, 20, 0],
            Language::Java => [700_000, 15, 100, 0],
            Language::JavaScript => [400_000, 20, 30, 100],
            Language::Python => [150_000, 300, 50, 600],
        };
        Self {
            run,
            step,
            input_byte,
            source_byte,
        }
    }
}

/// A test, and how the unedited program did on it.
#[derive(Clone)]
pub struct Baseline {
    pub test: Arc<Test>,
    pub passes: bool,
    /// Whether it was stopped for its steps.
    pub is_cut: bool,
    steps: u64,
    time: Duration,
    /// Of one run, by [`Prices`].
    pub price: u64,
}

/// The candidates that have passed everything so far, the most natural first.
pub struct Screen<'a> {
    harness: &'a Harness<'a>,
    supply: &'a Supply<'a>,
    prices: Prices,
    /// Whether a first run's time is mostly the runtime's own.
    is_jitted: bool,
    source_bytes: u64,
    time_limit: Duration,
    pub survivors: Vec<usize>,
}

impl<'a> Screen<'a> {
    pub fn new(
        harness: &'a Harness<'a>,
        supply: &'a Supply<'a>,
        program: &dyn Solver,
        (language, source): (Language, &str),
        candidates: impl Iterator<Item = usize>,
    ) -> Self {
        Self {
            harness,
            supply,
            prices: Prices::of(language),
            is_jitted: matches!(language, Language::Java | Language::JavaScript),
            source_bytes: source.len() as u64,
            time_limit: program.limits().time,
            survivors: candidates.filter(|&place| harness.holds(place)).collect(),
        }
    }

    /// Runs the unedited program, for at most `budget` on each test.
    pub fn baselines(&self, tests: &[Arc<Test>], budget: u64) -> Result<Vec<Baseline>> {
        let max_steps = budget / self.prices.step;
        let inputs = tests
            .iter()
            .map(|test| input(test, max_steps, self.time_limit));
        let outcomes = self.harness.run_original(&Vec::from_iter(inputs))?;
        let finished = outcomes.iter().filter(|outcome| outcome.output.is_some());
        let mut usual = Vec::from_iter(finished.map(|outcome| (outcome.steps, outcome.time)));
        usual.sort();
        let (usual_steps, usual_time) = usual.get(usual.len() / 2).copied().unwrap_or_default();
        let mut baselines = Vec::new();
        for (test, outcome) in tests.iter().zip(&outcomes) {
            let is_cut = outcome.steps >= max_steps;
            // A run that crashed or never ended does not tell what a right one needs.
            let (steps, time) = match outcome.output {
                Some(_) => (outcome.steps, outcome.time),
                None if is_cut => (usual_steps, usual_time),
                None => (usual_steps.max(outcome.steps), usual_time),
            };
            let bytes = (test.input.len() + test.expected.as_ref().map_or(0, Vec::len)) as u64;
            // Most edits of a program that does not end use up their allowance.
            let waste = ALLOWANCE[0] * u64::from(is_cut);
            let counted =
                self.prices.run + steps * self.prices.step + bytes * self.prices.input_byte;
            baselines.push(Baseline {
                test: test.clone(),
                passes: self.passes(test, outcome)?,
                is_cut,
                steps: steps + bytes,
                time: time + Duration::from_nanos(bytes * self.prices.step),
                price: waste + counted.max(self.measured_price(time)),
            });
        }
        Ok(baselines)
    }

    /// Work in a library takes no steps. Only a long run is measured, so that a quick program's
    /// result rests on counts alone.
    fn measured_price(&self, time: Duration) -> u64 {
        let is_telling = !self.is_jitted && time > LONG_RUN;
        if is_telling {
            time.as_nanos() as u64
        } else {
            0
        }
    }

    /// Tries as many candidates as the budget allows.
    pub fn sift_all(&mut self, failing: &Baseline) -> Result<()> {
        let price = failing.price + self.source_bytes * self.prices.source_byte;
        self.survivors
            .truncate((FIRST_BUDGET / price).max(MIN_CANDIDATES) as usize);
        self.round(&[failing])
    }

    /// The inputs that fail and that pass take turns, the cheapest first, in rounds that grow.
    pub fn sift(&mut self, baselines: &[Baseline]) -> Result<()> {
        let mut sorted = Vec::from_iter(baselines);
        sorted.sort_by_key(|baseline| (baseline.price / self.prices.run).ilog2());
        let mut counts = [0, 0];
        let mut turns = Vec::from_iter(sorted.into_iter().map(|baseline| {
            counts[usize::from(baseline.passes)] += 1;
            (counts[usize::from(baseline.passes)], baseline)
        }));
        turns.sort_by_key(|(turn, _)| *turn);
        let (mut rest, mut size) = (
            turns.into_iter().map(|(_, baseline)| baseline),
            FIRST_INPUTS,
        );
        while !self.survivors.is_empty() && rest.len() > 0 && !self.supply.clock.has_spent(0.6) {
            let share = LATER_BUDGET / self.survivors.len() as u64;
            // A few survivors can take many inputs at once, which saves starting the runner again.
            size = size.max((share / self.prices.run / 8) as usize);
            let mut left = LATER_BUDGET / MIN_CANDIDATES.min(self.survivors.len() as u64);
            let mut round = Vec::from_iter(rest.by_ref().take(size));
            round.retain(|baseline| {
                left.checked_sub(baseline.price)
                    .map(|less| left = less)
                    .is_some()
            });
            if let Some(price) = round
                .iter()
                .map(|baseline| baseline.price)
                .reduce(|a, b| a + b)
            {
                self.survivors.truncate((2 * LATER_BUDGET / price) as usize);
                self.round(&round)?;
            }
            size *= 4;
        }
        Ok(())
    }

    fn round(&mut self, baselines: &[&Baseline]) -> Result<()> {
        let share = LATER_BUDGET / self.survivors.len().max(1) as u64;
        let allowance = share.clamp(ALLOWANCE[0], ALLOWANCE[1]);
        let inputs = Vec::from_iter(baselines.iter().map(|baseline| {
            let steps = baseline.steps * u64::from(SLACK) + allowance / self.prices.step;
            let time = (baseline.time + Duration::from_nanos(allowance)) * SLACK + EXTRA_TIME;
            input(&baseline.test, steps, time)
        }));
        let outcomes = self.harness.run(&self.survivors, &inputs)?;
        // Many edits print the same, and a checker may be a program.
        let (mut verdicts, mut survivors) = (HashMap::new(), Vec::new());
        'candidates: for (&candidate, outcomes) in self.survivors.iter().zip(&outcomes) {
            for (place, outcome) in outcomes.iter().enumerate() {
                let passes = match verdicts.entry((place, &outcome.output)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        *new.insert(self.passes(&baselines[place].test, outcome)?)
                    }
                };
                if !passes {
                    continue 'candidates;
                }
            }
            survivors.extend((outcomes.len() == inputs.len()).then_some(candidate));
        }
        self.survivors = survivors;
        Ok(())
    }

    fn passes(&self, test: &Test, outcome: &Outcome) -> Result<bool> {
        let output = outcome.output.as_ref();
        output.map_or(Ok(false), |output| {
            accepts(self.supply.problem, test, output)
        })
    }
}

fn input(test: &Test, max_steps: u64, time: Duration) -> Input<'_> {
    let usual = test.expected.as_ref().unwrap_or(&test.input).len();
    Input {
        text: &test.input,
        max_steps,
        time,
        max_output: 4 * usual + (4 << 10),
    }
}
