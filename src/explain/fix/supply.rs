//! The inputs with answers on which an explanation is tried.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{Suite, pool};
use crate::explain::locate::unless_failed;
use crate::model::{InputKind, Problem, Result, ShrinkDriver, Stopped, Test};

/// Inputs are generated this many at a time, whatever the number of workers.
const CHUNK: usize = 20;
/// Once the inputs of one kind add up to this, no more of that kind are made.
const MAX_GENERATED_BYTES: usize = 6 << 20;
/// Large inputs come only before this index.
const END_OF_LARGE: u64 = 300;
const MAX_NEIGHBOURS: usize = 40;
const MAX_NEIGHBOUR_BYTES: usize = 1 << 10;

/// The test at each of these indices; `None` for one that cannot be made.
pub type Generate<'a> = dyn Fn(&[u64]) -> Result<Vec<Option<Test>>> + 'a;

/// Work is bounded by counts. This is the last resort, for programs whose every run is slow.
#[derive(Clone, Copy)]
pub struct Clock {
    start: Instant,
    pub time: Duration,
}

impl Clock {
    pub fn start(time: Duration) -> Self {
        let start = Instant::now();
        Self { start, time }
    }

    /// Whether more than this share of the time is gone.
    pub fn has_spent(self, share: f64) -> bool {
        self.start.elapsed() > self.time.mul_f64(share)
    }
}

/// A problem's cases and generated tests. Each is made once, for all who ask.
pub struct Supply<'a> {
    pub problem: &'a dyn Problem,
    pub suite: &'a Suite<'a>,
    pub jobs: usize,
    pub may_be_warm: bool,
    pub clock: Clock,
    generate: &'a Generate<'a>,
    generated: RefCell<Generated>,
}

#[derive(Default)]
struct Generated {
    by_index: HashMap<u64, Option<Arc<Test>>>,
    /// For each kind of input.
    bytes: [usize; 3],
}

impl<'a> Supply<'a> {
    pub fn new(
        problem: &'a dyn Problem,
        suite: &'a Suite<'a>,
        generate: &'a Generate<'a>,
        jobs: usize,
        may_be_warm: bool,
        clock: Clock,
    ) -> Self {
        Self {
            problem,
            suite,
            jobs,
            may_be_warm,
            clock,
            generate,
            generated: RefCell::default(),
        }
    }

    /// The tests at these indices, up to this kind. Those that cannot be made, or that can blame no
    /// program, are left out.
    pub fn generated(&self, indices: Range<usize>, most: InputKind) -> Result<Vec<Arc<Test>>> {
        let (mut known, kind) = (self.generated.borrow_mut(), |index| {
            self.problem.input_kind(index)
        });
        let wanted = Vec::from_iter(indices.map(|index| index as u64).filter(|&index| {
            kind(index) <= most && (index < END_OF_LARGE || kind(index) < InputKind::Large)
        }));
        for chunk in wanted
            .chunks(CHUNK)
            .take_while(|_| !self.clock.has_spent(0.7))
        {
            let missing = Vec::from_iter(chunk.iter().copied().filter(|&index| {
                !known.by_index.contains_key(&index)
                    && known.bytes[kind(index) as usize] < MAX_GENERATED_BYTES
            }));
            for (&index, test) in missing.iter().zip((self.generate)(&missing)?) {
                known.bytes[kind(index) as usize] +=
                    test.as_ref().map_or(0, |test| test.input.len());
                let test = test.filter(|test| test.expected.is_some() || !test.unvalidated);
                known.by_index.insert(index, test.map(Arc::new));
            }
        }
        let tests = wanted
            .iter()
            .filter_map(|index| known.by_index.get(index)?.clone());
        Ok(tests.collect())
    }

    /// Inputs that differ a little from a failing one, where a partial fix most often fails.
    pub fn neighbours(&self, failing: &Test) -> Result<Vec<Arc<Test>>> {
        // With no validator, a neighbour of a valid input may be invalid, and must not veto a fix.
        if failing.input.len() > MAX_NEIGHBOUR_BYTES
            || !self.problem.has_validator() && !failing.unvalidated
        {
            return Ok(Vec::new());
        }
        let mut proposals = Proposals::default();
        let _ = self
            .problem
            .shrinker()
            .shrink(&failing.input, None, &mut proposals);
        let Self { problem, clock, .. } = *self;
        let tests = pool::map(self.jobs, &proposals.0, |input| {
            if clock.has_spent(0.5) || !unless_failed(|| problem.is_valid(input))? {
                return Ok(None);
            }
            unless_failed(|| problem.solved_candidate(input.clone()))
        })?;
        let answered = tests
            .into_iter()
            .flatten()
            .filter(|test| test.expected.is_some());
        let like_failing = answered.map(|test| Test {
            checker_arguments: failing.checker_arguments.clone(),
            unvalidated: failing.unvalidated,
            ..test
        });
        Ok(like_failing.map(Arc::new).collect())
    }
}

/// Collects what a shrinker proposes, and accepts none of it.
#[derive(Default)]
struct Proposals(Vec<Vec<u8>>);

impl ShrinkDriver for Proposals {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> std::result::Result<Option<usize>, Stopped> {
        for input in candidates.take(MAX_NEIGHBOURS / 4) {
            if !self.0.contains(&input) {
                self.0.push(input);
            }
        }
        if self.0.len() >= MAX_NEIGHBOURS {
            Err(Stopped)
        } else {
            Ok(None)
        }
    }
}
