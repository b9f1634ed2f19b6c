//! `stress` and `diff`: find the lowest index at which a program fails.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::follow_up::{FollowUp, SearchOptions, SearchOutcome};
use super::pool;
use super::session::Session;
use super::submission::Submission;
use super::trial::{Outcome, Trial};
use crate::model::{Error, ErrorKind, Event, Result, Stage, Test, Tests, Verdict};
use crate::text::say;

/// A search that makes its inputs from samples says so if it had fewer different ones than this.
const MIN_DIFFERENT_INPUTS: usize = 30;
/// Unless its inputs came about this often each, the search was merely short.
const MIN_TRIES_OF_EACH: u64 = 3;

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

/// What the inputs that were no counterexample have shown.
#[derive(Default)]
struct Coverage {
    skipped: u64,
    unanswered: u64,
    largest_input: usize,
    both_wrong_at: Option<u64>,
    has_warned_of_time: bool,
    has_unvalidated: bool,
    /// Stops growing at `MIN_DIFFERENT_INPUTS`.
    different_inputs: HashSet<blake3::Hash>,
}

impl Coverage {
    /// Tiny samples leave so few inputs that a long search proves little.
    fn few_inputs_warning(&self, tests: u64) -> Option<String> {
        let count = self.different_inputs.len();
        let is_narrow = self.has_unvalidated
            && count < MIN_DIFFERENT_INPUTS
            && tests >= MIN_TRIES_OF_EACH * count as u64;
        is_narrow.then(|| {
            say!(
                "only {count} different inputs were tried, since the samples show such narrow ranges. Give the statement's bounds as `input_format` in problem.toml",
                "예제에 나온 범위가 좁아서 서로 다른 입력을 {count}개밖에 시도하지 못했습니다. problem.toml의 `input_format`에 문제의 제한을 적어 주세요"
            )
        })
    }
}

pub fn search(
    session: &Session<'_>,
    tests: &Tests<'_>,
    range: SearchRange,
    options: &SearchOptions<'_>,
) -> Result<SearchOutcome> {
    retrying_cold(session, || search_once(session, tests, range, options))
}

fn search_once(
    session: &Session<'_>,
    tests: &Tests<'_>,
    range: SearchRange,
    options: &SearchOptions<'_>,
) -> Result<SearchOutcome> {
    let places = range.end.saturating_sub(range.first).div_ceil(range.step);
    let index_at = |place| range.first + place * range.step;
    let (start, coverage) = (Instant::now(), Mutex::default());
    let has_time = || {
        range.duration.is_none_or(|duration| {
            start
                .elapsed()
                .saturating_sub(session.problem.learning_time())
                < duration
        })
    };
    let (mut cleared, mut outcome) = (0, SearchOutcome::default());
    // It goes round again only after a timeout that a second run did not confirm.
    loop {
        session.events.notify(Event::Stage(
            Stage::Searching,
            (range.end < u64::MAX).then_some(places - cleared),
        ));
        let sweep = pool::first_hit(session.jobs, places - cleared, has_time, |place| {
            try_index(session, tests, index_at(cleared + place), &coverage)
        });
        cleared += sweep.cleared;
        match sweep.hit {
            None => {}
            Some(Err(error)) if error.kind == ErrorKind::Interrupted => outcome.interrupted = true,
            Some(trial) => {
                outcome = FollowUp::new(session, options, index_at(cleared), trial?, false).run();
                cleared += 1;
                let is_sound = !session.submissions.iter().any(Submission::is_in_doubt);
                if outcome.counterexample.is_none() && is_sound && has_time() {
                    continue;
                }
            }
        }
        break;
    }
    let coverage: Coverage = coverage
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    outcome.tests = cleared;
    outcome.both_wrong_at = coverage.both_wrong_at.filter(|&at| at < index_at(cleared));
    if outcome.counterexample.is_none() {
        if coverage.skipped > 0
            && coverage.skipped >= cleared
            && range.step == 1
            && !outcome.interrupted
        {
            return Err(Error::judge(say!(
                "nothing was checked: the reference failed on every generated input",
                "만든 입력마다 기준 풀이가 실패해서 아무것도 확인하지 못했습니다"
            )));
        }
        outcome.tests = cleared.saturating_sub(coverage.skipped);
        if let Some(warning) = coverage.few_inputs_warning(outcome.tests) {
            session.events.notify(Event::Warning(&warning));
        }
        outcome.largest_input = Some(coverage.largest_input);
        outcome.unanswered = coverage.unanswered;
    }
    Ok(outcome)
}

/// The trial at this index, if it fails.
fn try_index(
    session: &Session<'_>,
    tests: &Tests<'_>,
    index: u64,
    coverage: &Mutex<Coverage>,
) -> Result<Option<Trial>> {
    let trial = tests(index)?.map(|test| session.screen(test)).transpose()?;
    session.events.notify(Event::Judged);
    let mut coverage = coverage.lock().unwrap_or_else(PoisonError::into_inner);
    let is_excused = |trial: &Trial| trial.test.excuses_timeout && trial.has(Verdict::Tle);
    let Some(trial) = trial.filter(|trial| !is_excused(trial)) else {
        coverage.skipped += 1;
        return Ok(None);
    };
    if trial.signature().is_some() {
        return Ok(Some(trial));
    }
    coverage.largest_input = coverage.largest_input.max(trial.test.input.len());
    coverage.has_unvalidated |= trial.test.unvalidated;
    if coverage.different_inputs.len() < MIN_DIFFERENT_INPUTS {
        coverage
            .different_inputs
            .insert(blake3::hash(&trial.test.input));
    }
    coverage.unanswered +=
        u64::from(trial.attempts.len() == 1 && trial.attempts[0].judgement.is_none());
    if trial.outcome == Outcome::BothWrong {
        if coverage.both_wrong_at.is_none() {
            session.events.notify(Event::BothWrong(index));
        }
        coverage.both_wrong_at = Some(coverage.both_wrong_at.map_or(index, |at| at.min(index)));
    }
    if !coverage.has_warned_of_time {
        coverage.has_warned_of_time = session.warn_if_near_limit(&trial, index);
    }
    Ok(None)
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
            Some(_) => FollowUp::new(session, options, 0, trial, true).run(),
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
