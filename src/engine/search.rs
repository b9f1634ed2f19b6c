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

impl SearchRange {
    fn index_at(&self, place: u64) -> u64 {
        self.first + place * self.step
    }
}

/// The inputs of one part of a search, each at its place.
enum Series<'a> {
    Generated(&'a Tests<'a>, SearchRange),
    Cases(&'a [Case<'a>]),
}

impl Series<'_> {
    fn len(&self) -> u64 {
        match self {
            Self::Generated(_, range) => range.end.saturating_sub(range.first).div_ceil(range.step),
            Self::Cases(cases) => cases.len() as u64,
        }
    }

    fn has_end(&self) -> bool {
        !matches!(self, Self::Generated(_, range) if range.end == u64::MAX)
    }

    fn origin(&self, place: u64) -> Origin {
        match self {
            Self::Generated(_, range) => Origin::Index(range.index_at(place)),
            Self::Cases(cases) => Origin::Case(cases[place as usize].name.clone()),
        }
    }

    fn test(&self, place: u64) -> Result<Test> {
        match self {
            Self::Generated(tests, range) => tests(range.index_at(place)),
            Self::Cases(cases) => (cases[place as usize].load)(),
        }
    }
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
        let (cleared, mut outcome) = self.sweep(&Series::Generated(tests, range))?;
        if outcome.counterexample.is_none() && !outcome.interrupted {
            outcome = self.sweep(&Series::Cases(cases))?.1;
        }
        let (session, tally) = (self.session, std::mem::take(&mut *self.tally()));
        let end = range.index_at(cleared);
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

    /// Follows up the lowest place that fails. Also gives how many places were tried.
    fn sweep(&self, series: &Series<'_>) -> Result<(u64, SearchOutcome)> {
        let (session, start) = (self.session, Instant::now());
        let go_on = || match series {
            Series::Generated(_, range) => {
                let spent = start
                    .elapsed()
                    .saturating_sub(session.problem.learning_time());
                range.duration.is_none_or(|time| spent < time) && !self.tally().is_hopeless()
            }
            Series::Cases(_) => true,
        };
        let (mut cleared, mut outcome) = (0, SearchOutcome::default());
        // It goes round again only after a timeout that a second run did not confirm.
        while cleared < series.len() {
            let left = series.len() - cleared;
            let shown = series.has_end().then_some(left);
            session.events.notify(Event::Stage(Stage::Searching, shown));
            let sweep = pool::first_hit_in_batches(session.jobs, left, MAX_BATCH, go_on, |batch| {
                let (place, hit) =
                    self.first_failure(series, cleared + batch.start..cleared + batch.end)?;
                Some((place - cleared, hit))
            });
            cleared += sweep.cleared;
            let trial = match sweep.hit {
                None => break,
                Some(Err(error)) if error.kind == ErrorKind::Interrupted => {
                    outcome.interrupted = true;
                    break;
                }
                Some(trial) => trial?,
            };
            outcome =
                FollowUp::new(session, self.options, series.origin(cleared), trial, false).run();
            cleared += 1;
            let is_in_doubt = session.submissions.iter().any(Submission::is_in_doubt);
            if outcome.counterexample.is_some() || is_in_doubt || !go_on() {
                break;
            }
        }
        Ok((cleared, outcome))
    }

    fn first_failure(
        &self,
        series: &Series<'_>,
        places: Range<u64>,
    ) -> Option<(u64, Result<Trial>)> {
        if let Series::Generated(_, range) = series {
            let indices = places.clone().map(|place| range.index_at(place));
            self.session.problem.look_ahead(&Vec::from_iter(indices));
        }
        let trials = self
            .session
            .screen_each(places.clone().map(|place| series.test(place)));
        places.zip(trials).find_map(|(place, trial)| {
            Some((
                place,
                self.unless_passed(series.origin(place), trial)
                    .transpose()?,
            ))
        })
    }

    /// Counts an input that passed or is skipped, and gives back one that failed.
    fn unless_passed(&self, origin: Origin, trial: Result<Trial>) -> Result<Option<Trial>> {
        let session = self.session;
        let failure = match trial.and_then(|trial| unless_excused(session, trial)) {
            Ok(trial) if trial.signature().is_some() => Some(trial),
            Ok(trial) => {
                self.tally().add_pass(session, &origin, &trial);
                None
            }
            Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
            Err(error) => self.skip(origin, error).map(|()| None)?,
        };
        session.events.notify(Event::Judged);
        Ok(failure)
    }

    /// A case that cannot be used costs the search nothing but that case.
    fn skip(&self, origin: Origin, error: Error) -> Result<()> {
        let warning = match (origin, error.skip) {
            (Origin::Index(_), None) => return Err(error),
            (Origin::Index(index), Some(skip)) => {
                self.tally().add_skip(index, skip, error);
                return Ok(());
            }
            (Origin::Case(name), Some(Skip::TooLarge)) => say!(
                "a timeout on the case {name} does not count in a search, since that case may be too large to be fair. `banrye test` judges by it",
                "케이스 {name}: 시간 초과가 났지만 지나치게 큰 입력일 수 있어 반례로 치지 않습니다. `banrye test`는 이 케이스로도 채점합니다"
            ),
            (Origin::Case(name), _) => say!(
                "the case {name} is skipped: {error}",
                "케이스 {name}: 건너뜁니다. {error}"
            ),
        };
        self.session.events.notify(Event::Warning(&warning));
        Ok(())
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn unless_excused(session: &Session<'_>, trial: Trial) -> Result<Trial> {
    if trial.test.excuses_timeout && trial.has(Verdict::Tle) {
        return Err(Error::skipped(Skip::TooLarge));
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
