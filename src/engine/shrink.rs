//! The one place that accepts a smaller input: it must be valid, and fail in the same way.

use std::collections::HashSet;

use super::pool;
use super::session::Session;
use super::trial::{Signature, Trial};
use crate::model::{
    Error, Event, Inputs, Observation, Result, ShrinkDriver, Shrinking, Stage, Stopped, Verdict,
};

const MAX_RUNS: usize = 5_000;
/// While shrinking a timeout, every run may be slow, and each one that fails costs the whole limit.
const MAX_RUNS_NEAR_TIMEOUT: usize = 250;
const MAX_TIMEOUTS: usize = 16;
const CANDIDATES_PER_WORKER: usize = 8;

/// The result of shrinking.
pub struct Shrunk {
    /// `None` if nothing smaller failed.
    pub best: Option<Trial>,
    pub shrinking: Shrinking,
    /// What stopped it, if not the bound on runs.
    pub error: Option<Error>,
    /// What each program printed along the way.
    pub seen: Vec<Vec<Observation>>,
}

/// `further` gives the generated inputs after the failing one.
pub fn shrink(session: &Session<'_>, failing: &Trial, further: Option<&Inputs<'_>>) -> Shrunk {
    session.events.notify(Event::Stage(Stage::Shrinking, None));
    let mut driver = Driver {
        session,
        signature: failing.signature(),
        key_to_beat: session.problem.sort_key(&failing.test.input),
        tried: HashSet::new(),
        runs_left: if failing.has(Verdict::Tle) {
            MAX_RUNS_NEAR_TIMEOUT
        } else {
            MAX_RUNS
        },
        timeouts_left: MAX_TIMEOUTS,
        result: Shrunk {
            best: None,
            shrinking: Shrinking::Finished,
            error: None,
            seen: vec![Vec::new(); session.submissions.len()],
        },
    };
    let shrinker = session.problem.shrinker();
    if shrinker
        .shrink(&failing.test.input, further, &mut driver)
        .is_err()
    {
        driver.result.shrinking = Shrinking::Stopped;
    }
    driver.result
}

/// The driver's answer to one candidate.
enum Answer {
    Invalid,
    Passes(Trial),
    Fails(Trial, Signature),
}

struct Driver<'a> {
    session: &'a Session<'a>,
    signature: Option<Signature>,
    key_to_beat: [u64; 3],
    tried: HashSet<blake3::Hash>,
    runs_left: usize,
    timeouts_left: usize,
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
                self.tried.insert(blake3::hash(input));
                let is_accepted = self.record(answer);
                if self.runs_left == 0 || self.timeouts_left == 0 {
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
        let mut queued = HashSet::new();
        let fresh = candidates.filter(|(_, input)| {
            let hash = blake3::hash(input);
            self.session.problem.sort_key(input) < self.key_to_beat
                && !self.tried.contains(&hash)
                && queued.insert(hash)
        });
        fresh
            .take(self.session.jobs * CANDIDATES_PER_WORKER)
            .collect()
    }

    fn answer(&self, input: &[u8]) -> Result<Answer> {
        if !self.session.problem.is_valid(input)? {
            return Ok(Answer::Invalid);
        }
        let trial = self.session.screen(input.to_vec())?;
        self.session.events.notify(Event::Judged);
        Ok(match trial.signature() {
            Some(signature) => Answer::Fails(trial, signature),
            None => Answer::Passes(trial),
        })
    }

    fn accepts(&self, answer: &Answer) -> bool {
        matches!(answer, Answer::Fails(_, signature) if Some(signature) == self.signature.as_ref())
    }

    /// Counts the run, and tells whether its input is now the best.
    fn record(&mut self, answer: Answer) -> bool {
        let is_accepted = self.accepts(&answer);
        let (Answer::Passes(trial) | Answer::Fails(trial, _)) = answer else {
            return false;
        };
        self.runs_left -= 1;
        self.timeouts_left -= usize::from(trial.has(Verdict::Tle));
        if self.session.problem.diagnoser().is_some() {
            for (place, seen) in self.result.seen.iter_mut().enumerate() {
                seen.extend(trial.observation(place));
            }
        }
        if is_accepted {
            self.key_to_beat = self.session.problem.sort_key(&trial.test.input);
            self.result.best = Some(trial);
        }
        is_accepted
    }
}
