//! The inputs with answers on which an explanation is tried.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{Suite, pool};
use crate::explain::locate::unless_failed;
use crate::model::{Problem, Result, ShrinkDriver, Stopped, Test};

/// Inputs are generated this many at a time, whatever the number of workers.
const CHUNK: u64 = 20;
/// Once the generated inputs add up to this, large ones are left out, and soon all are.
const MAX_GENERATED_BYTES: usize = 6 << 20;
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
    by_index: Vec<Option<Arc<Test>>>,
    bytes: usize,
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

    /// The tests at these indices. Those that cannot be made, or that can blame no program, are left out.
    pub fn generated(&self, indices: std::ops::Range<usize>) -> Result<Vec<Arc<Test>>> {
        let mut known = self.generated.borrow_mut();
        while known.by_index.len() < indices.end
            && known.bytes < MAX_GENERATED_BYTES
            && !self.clock.has_spent(0.7)
        {
            let first = known.by_index.len() as u64;
            let chunk = Vec::from_iter(first..first + CHUNK);
            for test in (self.generate)(&chunk)? {
                known.bytes += test.as_ref().map_or(0, |test| test.input.len());
                let test = test.filter(|test| test.expected.is_some() || !test.unvalidated);
                known.by_index.push(test.map(Arc::new));
            }
        }
        let wanted = known.by_index.iter().take(indices.end).skip(indices.start);
        Ok(wanted.flatten().cloned().collect())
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
