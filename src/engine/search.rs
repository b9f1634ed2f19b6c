//! `stress` and `diff`: find the lowest index at which a program fails.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::follow_up::{FollowUp, SearchOptions, SearchOutcome};
use super::pool;
use super::session::Session;
use super::submission::Submission;
use super::tally::Tally;
use super::trial::{Origin, Trial};
use crate::model::{Case, Error, ErrorKind, Event, Result, Skip, Stage, Test, Tests, Verdict};
use crate::text::say;

const MAX_BATCH: u64 = 256;

/// Which indices a search tries, and when it stops.
#[derive(Clone, Copy)]
pub struct SearchRange {
    /// Indices below this are searched.
    pub end: u64,
    pub duration: Option<Duration>,
    /// Every `step`-th index from `first` is this shard's.
    pub first: u64,
    pub step: u64,
}

/// Tries the generated `tests`, and then the problem's own `cases`.
pub fn search(
    session: &Session<'_>,
    tests: &Tests<'_>,
    cases: &[Case<'_>],
    range: SearchRange,
    options: &SearchOptions<'_>,
) -> Result<SearchOutcome> {
    retrying_cold(session, || {
        let search = Search {
            session,
            options,
            tally: Mutex::default(),
        };
        search.run(tests, cases, range)
    })
}

struct Search<'a> {
    session: &'a Session<'a>,
    options: &'a SearchOptions<'a>,
    tally: Mutex<Tally>,
}

impl Search<'_> {
    fn run(
        self,
        tests: &Tests<'_>,
        cases: &[Case<'_>],
        range: SearchRange,
    ) -> Result<SearchOutcome> {
        let (cleared, mut outcome) = self.sweep_generated(tests, range)?;
        if outcome.counterexample.is_none() && !outcome.interrupted {
            outcome = self.sweep_cases(cases)?;
        }
        let (session, tally) = (self.session, std::mem::take(&mut *self.tally()));
        let end = range.first + cleared * range.step;
        outcome.both_wrong_at = tally.both_wrong_at.filter(|&at| at < end);
        outcome.tests = cleared;
        if outcome.counterexample.is_some() {
            return Ok(outcome);
        }
        outcome.tests = cleared.saturating_sub(tally.coverage.skipped.total());
        outcome.coverage = tally.coverage.clone();
        outcome.coverage.largest_input.get_or_insert(0);
        outcome.coverage.shortfall = session.problem.shortfall();
        if outcome.interrupted {
            return Ok(outcome);
        }
        // Shards are weighed together, when they are merged.
        if let Some(objection) = tally.coverage.skipped.objection(outcome.tests)
            && let Some((_, first)) = tally.first_skip.clone()
            && (range.step == 1 || tally.is_hopeless())
        {
            let message = say!(
                "{objection}. The first: {first}",
                "{objection}. 첫 번째 원인: {first}"
            );
            return Err(Error { message, ..first });
        }
        if let Some(warning) = tally.few_inputs_warning(outcome.tests) {
            session.events.notify(Event::Warning(&warning));
        }
        match tally.peaks(session) {
            Err(error) if error.kind == ErrorKind::Interrupted => outcome.interrupted = true,
            peaks => outcome.peaks = peaks?,
        }
        Ok(outcome)
    }

    fn sweep_generated(
        &self,
        tests: &Tests<'_>,
        range: SearchRange,
    ) -> Result<(u64, SearchOutcome)> {
        let (session, start) = (self.session, Instant::now());
        let places = range.end.saturating_sub(range.first).div_ceil(range.step);
        let index_at = |place| range.first + place * range.step;
        let has_time = |duration| {
            start
                .elapsed()
                .saturating_sub(session.problem.learning_time())
                < duration
        };
        self.sweep(
            places,
            (range.end < u64::MAX).then_some(places),
            || range.duration.is_none_or(has_time) && !self.tally().is_hopeless(),
            |place| Origin::Index(index_at(place)),
            |places| {
                session
                    .problem
                    .look_ahead(&Vec::from_iter(places.clone().map(index_at)));
                places.map(|place| tests(index_at(place)))
            },
            |place, error| {
                let skip = error.skip.ok_or_else(|| error.clone())?;
                self.tally().add_skip(index_at(place), skip, error);
                Ok(())
            },
        )
    }

    /// A case that cannot be used costs the search nothing but that case.
    fn sweep_cases(&self, cases: &[Case<'_>]) -> Result<SearchOutcome> {
        let (count, case) = (cases.len() as u64, |place| &cases[place as usize]);
        let swept = self.sweep(
            count,
            Some(count),
            || true,
            |place| Origin::Case(case(place).name.clone()),
            |places| places.map(|place| (case(place).load)()),
            |place, error| {
                let name = &case(place).name;
                let warning = match error.skip {
                    Some(Skip::ReferenceTooSlow) => say!(
                        "a timeout on the case {name} does not count in a search, since that case may be too large to be fair. `banrye test` judges by it",
                        "케이스 {name}: 시간 초과가 났지만 지나치게 큰 입력일 수 있어 반례로 치지 않습니다. `banrye test`는 이 케이스로도 채점합니다"
                    ),
                    _ => say!(
                        "the case {name} is skipped: {error}",
                        "케이스 {name}: 건너뜁니다. {error}"
                    ),
                };
                self.session.events.notify(Event::Warning(&warning));
                Ok(())
            },
        );
        Ok(swept?.1)
    }

    /// Follows up the lowest place that fails. Also gives how many places were tried.
    fn sweep<I: Iterator<Item = Result<Test>>>(
        &self,
        places: u64,
        shown_total: Option<u64>,
        go_on: impl Fn() -> bool + Sync,
        origin: impl Fn(u64) -> Origin + Sync,
        tests: impl Fn(Range<u64>) -> I + Sync,
        skip: impl Fn(u64, Error) -> Result<()> + Sync,
    ) -> Result<(u64, SearchOutcome)> {
        let (session, mut cleared, mut outcome) = (self.session, 0, SearchOutcome::default());
        // It goes round again only after a timeout that a second run did not confirm.
        while cleared < places {
            let left = shown_total.map(|total| total - cleared);
            session.events.notify(Event::Stage(Stage::Searching, left));
            let failure = |place, trial: Result<Trial>| {
                let trial = match trial.and_then(|trial| unless_excused(session, trial)) {
                    Err(error) if error.kind != ErrorKind::Interrupted => {
                        skip(place, error).map(|()| None)?
                    }
                    trial => Some(trial?),
                };
                session.events.notify(Event::Judged);
                Ok(trial.filter(|trial| {
                    let has_failed = trial.signature().is_some();
                    if !has_failed {
                        self.tally().add_pass(session, &origin(place), trial);
                    }
                    has_failed
                }))
            };
            let sweep = pool::first_hit_in_batches(
                session.jobs,
                places - cleared,
                MAX_BATCH,
                &go_on,
                |batch| {
                    let trials =
                        session.screen_each(tests(cleared + batch.start..cleared + batch.end));
                    batch.zip(trials).find_map(|(offset, trial)| {
                        Some((offset, failure(cleared + offset, trial).transpose()?))
                    })
                },
            );
            cleared += sweep.cleared;
            match sweep.hit {
                None => {}
                Some(Err(error)) if error.kind == ErrorKind::Interrupted => {
                    outcome.interrupted = true
                }
                Some(trial) => {
                    outcome =
                        FollowUp::new(session, self.options, origin(cleared), trial?, false).run();
                    cleared += 1;
                    let is_sound = !session.submissions.iter().any(Submission::is_in_doubt);
                    if outcome.counterexample.is_none() && is_sound && go_on() {
                        continue;
                    }
                }
            }
            break;
        }
        Ok((cleared, outcome))
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn unless_excused(session: &Session<'_>, trial: Trial) -> Result<Trial> {
    if trial.test.excuses_timeout && trial.has(Verdict::Tle) {
        return Err(Error::skipped(Skip::ReferenceTooSlow));
    }
    if trial.signature().is_some() {
        session.problem.vet(&trial.test)?;
    }
    Ok(trial)
}

/// `shrink`: treats one given test as a search's first input.
pub fn examine(
    session: &Session<'_>,
    test: &Test,
    options: &SearchOptions<'_>,
) -> Result<SearchOutcome> {
    retrying_cold(session, || {
        let trial = session.run(test.clone(), None)?;
        let outcome = match trial.signature() {
            Some(_) => FollowUp::new(session, options, Origin::Index(0), trial, true).run(),
            None => SearchOutcome::default(),
        };
        Ok(SearchOutcome {
            tests: 1,
            ..outcome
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
