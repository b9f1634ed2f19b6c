//! The one place that accepts a smaller input: it must be smaller, and fail in the same way.

use std::collections::HashSet;

use super::trial::{Session, Trial};
use super::{Event, pool};
use crate::model::{
    Error, ErrorKind, FirstFailing, Inputs, Observation, Result, Shrinking, Verdict,
};

const MAX_RUNS: usize = 5_000;
/// While shrinking a timeout, every run may be slow, and each one that fails costs the whole limit.
const MAX_RUNS_NEAR_TIMEOUT: usize = 250;
const MAX_TIMEOUTS: usize = 16;
/// How many further inputs are drawn for a problem that cannot propose smaller ones.
const FURTHER_INPUTS: u64 = 256;

pub struct Shrunk {
    /// `None` if nothing smaller failed.
    pub best: Option<Trial>,
    pub shrinking: Shrinking,
    pub interrupted: bool,
    /// What each program printed along the way.
    pub seen: Vec<Vec<Observation>>,
}

/// `further` gives the inputs after the find.
pub fn shrink(session: &Session<'_>, find: &Trial, further: Option<&Inputs<'_>>) -> Result<Shrunk> {
    (session.notify)(Event::Shrinking);
    let mut driver = Driver {
        session,
        find,
        best: None,
        tried: HashSet::new(),
        runs_left: if find.has(Verdict::Tle) {
            MAX_RUNS_NEAR_TIMEOUT
        } else {
            MAX_RUNS
        },
        timeouts_left: MAX_TIMEOUTS,
        seen: vec![Vec::new(); session.submissions.len()],
    };
    let first_failing = &mut |batch| driver.first_failing(batch);
    let ending = match (session.problem.expert(), further) {
        (Some(expert), _) => expert.shrink(&find.test.input, first_failing),
        (None, Some(further)) => {
            resample(session.jobs, further, find.test.input.len(), first_failing)
        }
        (None, None) => Ok(()),
    };
    let (shrinking, interrupted) = match ending {
        Ok(()) => (Shrinking::Finished, false),
        Err(error) if error.kind == ErrorKind::Interrupted => (Shrinking::Stopped, true),
        Err(_) if driver.is_spent() => (Shrinking::Stopped, false),
        Err(error) => return Err(error),
    };
    Ok(Shrunk {
        best: driver.best,
        shrinking,
        interrupted,
        seen: driver.seen,
    })
}

/// Tries the further inputs that are shorter than the find, shortest first.
fn resample(
    jobs: usize,
    further: &Inputs<'_>,
    length: usize,
    first_failing: &mut FirstFailing<'_>,
) -> Result<()> {
    let indices: Vec<u64> = (0..FURTHER_INPUTS).collect();
    // Inputs may be large, so only their lengths are kept, and they are generated again in turn.
    let mut shorter = pool::map(jobs, &indices, |&index| Ok((further(index)?.len(), index)))?;
    shorter.retain(|&(candidate, _)| candidate < length);
    shorter.sort_unstable();
    for batch in shorter.chunks(8) {
        if first_failing(pool::map(jobs, batch, |&(_, index)| further(index))?)?.is_some() {
            break;
        }
    }
    Ok(())
}

struct Driver<'a> {
    session: &'a Session<'a>,
    find: &'a Trial,
    best: Option<Trial>,
    tried: HashSet<blake3::Hash>,
    runs_left: usize,
    timeouts_left: usize,
    seen: Vec<Vec<Observation>>,
}

impl Driver<'_> {
    fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.timeouts_left == 0
    }

    fn first_failing(&mut self, batch: Vec<Vec<u8>>) -> Result<Option<usize>> {
        let (session, find) = (self.session, self.find);
        let expert = session.problem.expert();
        let to_beat = session
            .problem
            .sort_key(&self.best.as_ref().unwrap_or(find).test.input);
        let mut candidates: Vec<_> = batch
            .iter()
            .enumerate()
            .filter(|(_, input)| {
                session.problem.sort_key(input) < to_beat
                    && !self.tried.contains(&blake3::hash(input))
            })
            .collect();
        candidates.truncate(self.runs_left);

        // Only runs up to the first failing one count, so the number of workers changes nothing.
        let (outcomes, error) = pool::map_until(
            session.jobs,
            &candidates,
            |&(place, input)| {
                let trial = session.screen(input.clone())?;
                (session.notify)(Event::Judged);
                let seen: Vec<_> = (0..trial.attempts.len())
                    .map(|submission| expert.and_then(|_| trial.observation(submission)))
                    .collect();
                Ok((
                    place,
                    seen,
                    trial.has(Verdict::Tle),
                    trial.fails_like(find).then_some(trial),
                ))
            },
            |(.., failing)| failing.is_some(),
        );
        let mut accepted = None;
        for (place, seen, timed_out, failing) in outcomes {
            self.tried.insert(blake3::hash(&batch[place]));
            self.runs_left -= 1;
            self.timeouts_left = self.timeouts_left.saturating_sub(timed_out.into());
            self.seen
                .iter_mut()
                .zip(seen)
                .for_each(|(all, new)| all.extend(new));
            if failing.is_some() {
                (self.best, accepted) = (failing, Some(place));
            }
        }
        match error {
            Some(error) => Err(error),
            None if self.is_spent() => Err(Error::judge("no runs left for shrinking")),
            None => Ok(accepted),
        }
    }
}
