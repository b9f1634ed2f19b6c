//! The one place that accepts a smaller input: it must be valid, and fail in the same way.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::pool;
use super::session::Session;
use super::trial::{Signature, Trial};
use crate::model::{
    Error, ErrorKind, Event, Inputs, Observation, Result, ShrinkDriver, Shrinking, Stage, Stopped,
    Test, Verdict,
};

pub(super) const MAX_RUNS: usize = 5_000;
/// While a timeout is shrunk, every run may use up its short limit.
const MAX_RUNS_FOR_A_TIMEOUT: usize = 100;
const MAX_TIMEOUTS: usize = 5;
/// An input that must stay large, as for an overflow, gets this many runs to lose a quarter of its size.
pub(super) const MAX_STALLED_RUNS: usize = 60;
pub(super) const LARGE_BYTES: usize = 128 << 10;
/// An input of this size can be read as it is. Shrinking it is not worth more costly runs in a row than this.
const READABLE_BYTES: usize = 100;
pub(super) const MAX_COSTLY_RUNS: usize = 6;
const MAX_INVALID: usize = 10_000;
/// A candidate counts as one more run for each this many bytes.
const BYTES_PER_RUN: usize = 32 << 10;
/// One of the problem's own programs that took this long to fail has timed out.
const SLOW_FAILURE: Duration = Duration::from_secs(9);
const CANDIDATES_PER_WORKER: usize = 4;

/// The result of shrinking.
pub struct Shrunk {
    /// `None` if nothing smaller failed.
    pub best: Option<Trial>,
    /// If nothing vouches for `best`, the last failing input before it that was generated.
    pub best_validated: Option<Trial>,
    pub shrinking: Shrinking,
    /// What stopped it, if not the bound on runs.
    pub error: Option<Error>,
    /// What each program printed along the way.
    pub seen: Vec<Vec<Observation>>,
}

/// `further` gives the generated inputs after the failing one. A timeout in the result is not confirmed.
pub fn shrink(session: &Session<'_>, failing: &Trial, further: Option<&Inputs<'_>>) -> Shrunk {
    session.events.notify(Event::Stage(Stage::Shrinking, None));
    let generated = Mutex::new(HashSet::new());
    let further = further.map(|further| remembering(further, &generated));
    let is_timeout = failing.has(Verdict::Tle);
    let mut driver = Driver {
        session,
        failing,
        generated: &generated,
        key_to_beat: session.problem.sort_key(&failing.test.input),
        tried: HashSet::new(),
        runs_left: if is_timeout {
            MAX_RUNS_FOR_A_TIMEOUT
        } else {
            MAX_RUNS
        },
        timeouts_left: MAX_TIMEOUTS,
        costly_left: MAX_COSTLY_RUNS,
        stalled_left: MAX_STALLED_RUNS,
        bytes_to_reach: failing.test.input.len() / 4 * 3,
        invalid_left: MAX_INVALID,
        result: Shrunk {
            best: None,
            best_validated: None,
            shrinking: Shrinking::Finished,
            error: None,
            seen: vec![Vec::new(); session.submissions.len()],
        },
    };
    let shrinker = session.problem.shrinker();
    if shrinker
        .shrink(&failing.test.input, further.as_ref(), &mut driver)
        .is_err()
    {
        driver.result.shrinking = Shrinking::Stopped;
    }
    driver.result
}

/// Notes each input that the generator gives, since the generator vouches for it.
fn remembering<'a>(inputs: &'a Inputs<'a>, hashes: &'a Mutex<HashSet<blake3::Hash>>) -> Inputs<'a> {
    Box::new(move |index| {
        let input = inputs(index)?;
        hashes
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(blake3::hash(&input));
        Ok(input)
    })
}

/// The limit under which a run is taken to be endless.
fn short_limit(limit: Duration) -> Duration {
    (limit / 10).max(Duration::from_millis(100)).min(limit)
}

/// The driver's answer to one candidate.
enum Answer {
    /// The validator refuses it, or the problem's own programs fail on it.
    Invalid {
        was_slow: bool,
    },
    Passes(Trial),
    Fails(Trial, Signature),
}

struct Driver<'a> {
    session: &'a Session<'a>,
    failing: &'a Trial,
    generated: &'a Mutex<HashSet<blake3::Hash>>,
    key_to_beat: [u64; 3],
    tried: HashSet<blake3::Hash>,
    runs_left: usize,
    timeouts_left: usize,
    costly_left: usize,
    stalled_left: usize,
    bytes_to_reach: usize,
    invalid_left: usize,
    result: Shrunk,
}

impl ShrinkDriver for Driver<'_> {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> std::result::Result<Option<usize>, Stopped> {
        let mut candidates = candidates.enumerate();
        loop {
            let batch = self.next_batch(&mut candidates);
            if batch.is_empty() {
                return Ok(None);
            }
            // Only answers up to the first accepted one count, so the number of workers changes nothing.
            let (answers, error) = pool::map_until(
                self.session.jobs,
                &batch,
                |(_, input)| self.answer(input),
                |answer| self.accepts(answer),
            );
            for ((place, input), answer) in batch.iter().zip(answers) {
                let is_accepted = self.record(input, answer);
                if [
                    self.runs_left,
                    self.timeouts_left,
                    self.costly_left,
                    self.stalled_left,
                    self.invalid_left,
                ]
                .contains(&0)
                {
                    return Err(Stopped);
                }
                if is_accepted {
                    return Ok(Some(*place));
                }
            }
            if error.is_some() {
                self.result.error = error;
                return Err(Stopped);
            }
        }
    }
}

impl Driver<'_> {
    /// The next few candidates that are smaller and new, with their places.
    fn next_batch(
        &self,
        candidates: &mut impl Iterator<Item = (usize, Vec<u8>)>,
    ) -> Vec<(usize, Vec<u8>)> {
        let (mut batch, mut queued) = (Vec::new(), HashSet::new());
        while batch.len() < self.session.jobs * CANDIDATES_PER_WORKER
            && let Some((place, input)) = candidates.next()
        {
            let hash = blake3::hash(&input);
            if !self.tried.contains(&hash)
                && self.session.problem.sort_key(&input) < self.key_to_beat
                && queued.insert(hash)
            {
                batch.push((place, input));
            }
        }
        batch
    }

    fn answer(&self, input: &[u8]) -> Result<Answer> {
        let start = Instant::now();
        match self.run(input) {
            // An error that keeps an input is a failure of the problem's own programs on it.
            Err(error) if error.kind != ErrorKind::Interrupted && error.input.is_some() => {
                Ok(Answer::Invalid {
                    was_slow: start.elapsed() > SLOW_FAILURE,
                })
            }
            answer => answer,
        }
    }

    fn run(&self, input: &[u8]) -> Result<Answer> {
        let (problem, failing) = (self.session.problem, &self.failing.test);
        if !problem.is_valid(input)? {
            return Ok(Answer::Invalid { was_slow: false });
        }
        // If the failure needed no answer, neither does this one, and the reference may be too slow.
        let test = match failing.expected {
            Some(_) => problem.solved_candidate(input.to_vec())?,
            None => Some(Test::of(input.to_vec())),
        };
        let Some(mut test) = test else {
            return Ok(Answer::Invalid { was_slow: true });
        };
        let is_generated = self
            .generated
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .contains(&blake3::hash(input));
        test.unvalidated = !problem.has_validator() && (failing.unvalidated || !is_generated);
        test.checker_arguments
            .clone_from(&failing.checker_arguments);
        let trial = if self.failing.has(Verdict::Tle) {
            self.session.run(test, Some(short_limit))?
        } else {
            self.session.screen(test)?
        };
        self.session.events.notify(Event::Judged);
        if trial.signature() == self.failing.signature() {
            problem.vet(&trial.test)?;
        }
        Ok(match trial.signature() {
            Some(signature) => Answer::Fails(trial, signature),
            None => Answer::Passes(trial),
        })
    }

    fn accepts(&self, answer: &Answer) -> bool {
        matches!(answer, Answer::Fails(_, signature) if Some(signature) == self.failing.signature().as_ref())
    }

    /// Counts the answer, and tells whether its input is now the best.
    fn record(&mut self, input: &[u8], answer: Answer) -> bool {
        self.tried.insert(blake3::hash(input));
        let (is_accepted, cost) = (self.accepts(&answer), 1 + input.len() / BYTES_PER_RUN);
        let trial = match answer {
            Answer::Passes(trial) | Answer::Fails(trial, _) => trial,
            Answer::Invalid { was_slow } => {
                self.invalid_left = self.invalid_left.saturating_sub(cost);
                self.timeouts_left -= usize::from(was_slow);
                return false;
            }
        };
        self.runs_left = self.runs_left.saturating_sub(cost);
        self.timeouts_left -= usize::from(trial.has(Verdict::Tle));
        let best = self.result.best.as_ref().unwrap_or(self.failing);
        let is_readable = best.test.input.len() <= READABLE_BYTES;
        self.costly_left = match is_readable && trial.is_costly() && !trial.has(Verdict::Tle) {
            true => self.costly_left - 1,
            false => MAX_COSTLY_RUNS,
        };
        self.stalled_left -= usize::from(self.bytes_to_reach >= LARGE_BYTES);
        if is_accepted && input.len() <= self.bytes_to_reach {
            (self.stalled_left, self.bytes_to_reach) = (MAX_STALLED_RUNS, input.len() / 4 * 3);
        }
        if self.session.problem.diagnoser().is_some() {
            for (place, seen) in self.result.seen.iter_mut().enumerate() {
                seen.extend(trial.observation(place));
            }
        }
        if is_accepted {
            self.key_to_beat = self.session.problem.sort_key(input);
            if let Some(before) = self.result.best.replace(trial)
                && !before.test.unvalidated
            {
                self.result.best_validated = Some(before);
            }
        }
        is_accepted
    }
}
