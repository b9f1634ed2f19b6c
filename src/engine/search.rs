//! `stress` and `diff`: find the lowest failing index, confirm it, shrink it and diagnose it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::session::Session;
use super::shrink::shrink;
use super::trial::{Outcome, Trial};
use super::{diagnose, pool};
use crate::model::{
    Counterexample, ErrorKind, Event, Evidence, Inputs, Observation, Result, Shrinking, Stage,
    Test, Verdict,
};

/// A failure must repeat this often before it is shrunk, and again after. A timeout repeats once.
const REPEATS: u64 = 4;
/// How many of the inputs before a counterexample a diagnosis must account for, if they are known
/// to have passed, and if they must be run again.
const MAX_PASSED: u64 = 5_000;
const MAX_REPLAYED: u64 = 200;

/// Which inputs a search tries, and when it stops.
pub struct SearchOptions<'a> {
    pub inputs: Option<Inputs<'a>>,
    /// Indices below this are searched.
    pub tests: u64,
    pub duration: Option<Duration>,
    /// Every `step`-th index from `first` is this shard's.
    pub first: u64,
    pub step: u64,
    pub shrink: bool,
}

/// What a search found.
#[derive(Default)]
pub struct SearchOutcome {
    pub tests: u64,
    pub counterexample: Option<Counterexample>,
    /// The counterexample's exact bytes, for saving.
    pub test: Option<Test>,
    pub both_wrong_at: Option<u64>,
    pub interrupted: bool,
}

pub fn search(session: &Session<'_>, options: &SearchOptions<'_>) -> Result<SearchOutcome> {
    match &options.inputs {
        Some(inputs) => retrying_cold(session, || search_once(session, options, inputs)),
        None => Ok(SearchOutcome::default()),
    }
}

fn search_once(
    session: &Session<'_>,
    options: &SearchOptions<'_>,
    inputs: &Inputs<'_>,
) -> Result<SearchOutcome> {
    let places = options
        .tests
        .saturating_sub(options.first)
        .div_ceil(options.step);
    session.events.notify(Event::Stage(
        Stage::Searching,
        (options.tests < u64::MAX).then_some(places),
    ));
    let (start, both_wrong_at) = (Instant::now(), AtomicU64::new(u64::MAX));
    let has_time = || {
        options
            .duration
            .is_none_or(|duration| start.elapsed() < duration)
    };
    let sweep = pool::first_hit(session.jobs, places, has_time, |place| {
        let index = options.first + place * options.step;
        let trial = session.screen(inputs(index)?)?;
        session.events.notify(Event::Judged);
        if trial.outcome() == Outcome::BothWrong
            && both_wrong_at.fetch_min(index, Ordering::Relaxed) == u64::MAX
        {
            session.events.notify(Event::BothWrong(index));
        }
        Ok(trial.signature().map(|_| trial))
    });
    let index = options.first + sweep.cleared * options.step;
    let mut outcome = SearchOutcome::default();
    match sweep.hit {
        None => {}
        Some(Err(error)) if error.kind == ErrorKind::Interrupted => outcome.interrupted = true,
        Some(trial) => outcome = follow_up(session, options, index, trial?)?,
    }
    outcome.tests += sweep.cleared;
    outcome.both_wrong_at = Some(both_wrong_at.into_inner()).filter(|&at| at < index);
    Ok(outcome)
}

/// `shrink`: treats one given test as a search's first input.
pub fn examine(
    session: &Session<'_>,
    options: &SearchOptions<'_>,
    test: &Test,
) -> Result<SearchOutcome> {
    retrying_cold(session, || {
        let trial = session.fresh(test.clone())?;
        if trial.signature().is_some() {
            return follow_up(session, options, 0, trial);
        }
        Ok(SearchOutcome {
            tests: 1,
            ..SearchOutcome::default()
        })
    })
}

/// Starts the work again whenever a warm runner turns out to be wrong.
fn retrying_cold(
    session: &Session<'_>,
    work: impl Fn() -> Result<SearchOutcome>,
) -> Result<SearchOutcome> {
    loop {
        let result = work();
        let mut is_sound = true;
        for submission in session.submissions {
            if submission.retire_if_wrong() {
                session.events.notify(Event::WentCold(&submission.name));
                is_sound = false;
            }
        }
        if is_sound {
            return result;
        }
    }
}

/// A failure on its way to being reported. It is fit to show after every step, in case of Ctrl-C.
struct FollowUp<'a> {
    session: &'a Session<'a>,
    options: &'a SearchOptions<'a>,
    index: u64,
    found: Trial,
    smaller: Option<Trial>,
    flaky: bool,
    shrinking: Shrinking,
    seen: Vec<Vec<Observation>>,
}

fn follow_up(
    session: &Session<'_>,
    options: &SearchOptions<'_>,
    index: u64,
    found: Trial,
) -> Result<SearchOutcome> {
    let mut state = FollowUp {
        session,
        options,
        index,
        found,
        smaller: None,
        flaky: false,
        shrinking: Shrinking::Skipped,
        seen: vec![Vec::new(); session.submissions.len()],
    };
    let mut result = state.confirm_and_shrink();
    let mut evidence = session.evidence(state.best(), usize::MAX);
    if result.is_ok() && !state.flaky {
        result = state.name_mistake(&mut evidence);
    }
    diagnose::inspect(session, state.best(), index > 2, &mut evidence);
    let interrupted = result
        .as_ref()
        .is_err_and(|error| error.kind == ErrorKind::Interrupted);
    if !interrupted {
        result?;
    }
    Ok(SearchOutcome {
        tests: 1,
        counterexample: Some(Counterexample {
            index,
            evidence,
            flaky: state.flaky,
            shrinking: state.shrinking,
        }),
        test: Some(state.smaller.unwrap_or(state.found).test),
        both_wrong_at: None,
        interrupted,
    })
}

impl FollowUp<'_> {
    fn best(&self) -> &Trial {
        self.smaller.as_ref().unwrap_or(&self.found)
    }

    fn confirm_and_shrink(&mut self) -> Result<()> {
        if self.found.has(Verdict::Ce) {
            return Ok(());
        }
        self.flaky = !self.repeats(&self.found)?;
        if self.flaky || !self.options.shrink {
            return Ok(());
        }
        let next = self.index + 1;
        let further = self
            .options
            .inputs
            .as_ref()
            .map(|inputs| Box::new(move |offset| inputs(next + offset)) as Inputs<'_>);
        let shrunk = shrink(self.session, &self.found, further.as_ref());
        (self.smaller, self.shrinking, self.seen) = (shrunk.best, shrunk.shrinking, shrunk.seen);
        if let Some(error) = shrunk.error {
            return Err(error);
        }
        if let Some(smaller) = &self.smaller
            && !self.repeats(smaller)?
        {
            // Shrinking a slow program ends at the very edge of the limit, which proves no flakiness.
            self.flaky = !smaller.has(Verdict::Tle);
            (self.smaller, self.shrinking) = (None, Shrinking::Skipped);
        }
        Ok(())
    }

    fn repeats(&self, trial: &Trial) -> Result<bool> {
        let times = if trial.has(Verdict::Tle) { 1 } else { REPEATS };
        let sweep = pool::first_hit(
            self.session.jobs,
            times,
            || true,
            |_| {
                let again = self.session.fresh(trial.test.clone())?;
                Ok((again.signature() != trial.signature()).then_some(()))
            },
        );
        Ok(sweep.hit.transpose()?.is_none())
    }

    /// Weighs the earlier inputs too, in a way that no sharding changes: under `stress` they all
    /// passed, or this is not the lowest failure; under `diff` they are run again.
    fn name_mistake(&self, evidence: &mut Evidence) -> Result<()> {
        let (session, trial) = (self.session, self.best());
        let (Some(place), Some(_)) = (trial.place_of(Verdict::Wa), session.problem.diagnoser())
        else {
            return Ok(());
        };
        let mut seen = self.seen[place].clone();
        seen.extend(self.found.observation(place));
        if session.submissions.len() == 1 {
            return diagnose::name_mistake(
                session,
                trial,
                &seen,
                &mut self.earlier(MAX_PASSED),
                evidence,
            );
        }
        let inputs: Vec<_> = self.earlier(MAX_REPLAYED).collect();
        let replayed = pool::map(session.jobs, &inputs, |input| {
            Ok(session.screen(input.clone())?.observation(place))
        })?;
        seen.extend(replayed.into_iter().flatten());
        diagnose::name_mistake(session, trial, &seen, &mut std::iter::empty(), evidence)
    }

    fn earlier(&self, max: u64) -> impl Iterator<Item = Vec<u8>> {
        (0..self.index.min(max)).filter_map(|index| self.options.inputs.as_ref()?(index).ok())
    }
}
