//! `stress` and `diff`: find the lowest failing index, confirm it, shrink it and diagnose it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::shrink::shrink;
use super::trial::{Session, Standing, Trial};
use super::{Event, pool};
use crate::model::{
    Counterexample, ErrorKind, Findings, Inputs, Observation, Result, Shrinking, Test, Verdict,
};

/// A find must repeat this often before it is shrunk, and again after. A timeout repeats once.
const REPEATS: usize = 4;
/// How many of the inputs before a find a diagnosis must account for, if they are known to
/// have passed, and if they must be run again.
const MAX_PASSED: u64 = 5_000;
const MAX_REPLAYED: u64 = 200;

pub struct Plan<'a> {
    pub inputs: Option<Inputs<'a>>,
    /// Indices below this are searched.
    pub tests: u64,
    pub duration: Option<Duration>,
    /// Every `step`-th index from `first` is this shard's.
    pub first: u64,
    pub step: u64,
    pub shrink: bool,
}

#[derive(Default)]
pub struct Searched {
    pub tests: u64,
    pub counterexample: Option<Counterexample>,
    /// The counterexample's exact bytes, for saving.
    pub test: Option<Test>,
    pub both_wrong_at: Option<u64>,
    pub interrupted: bool,
}

pub fn search(session: &Session<'_>, plan: &Plan<'_>) -> Result<Searched> {
    let Some(inputs) = &plan.inputs else {
        return Ok(Searched::default());
    };
    with_honest_runners(session, || {
        let start = Instant::now();
        let both_wrong_at = AtomicU64::new(u64::MAX);
        let index_at = |place| plan.first + place * plan.step;
        let places = plan.tests.saturating_sub(plan.first).div_ceil(plan.step);
        let in_time = || {
            plan.duration
                .is_none_or(|duration| start.elapsed() < duration)
        };
        let sweep = pool::first_hit(session.jobs, places, in_time, |place| {
            let index = index_at(place);
            let trial = session.screen(inputs(index)?)?;
            (session.notify)(Event::Judged);
            if trial.standing() == Standing::BothWrong
                && both_wrong_at.fetch_min(index, Ordering::Relaxed) == u64::MAX
            {
                (session.notify)(Event::BothWrong(index));
            }
            Ok(trial.standing().is_find().then_some(trial))
        });
        let index = index_at(sweep.cleared);
        let cleared = Searched {
            tests: sweep.cleared,
            both_wrong_at: Some(both_wrong_at.into_inner()).filter(|&at| at < index),
            ..Searched::default()
        };
        match sweep.hit {
            None => Ok(cleared),
            Some(Err(error)) if error.kind == ErrorKind::Interrupted => Ok(Searched {
                interrupted: true,
                ..cleared
            }),
            Some(Err(error)) => Err(error),
            Some(Ok(find)) => Ok(Searched {
                tests: sweep.cleared + 1,
                both_wrong_at: cleared.both_wrong_at,
                ..follow_up(session, plan, index, find)?
            }),
        }
    })
}

/// `shrink`: treats one given test as a search's first input.
pub fn examine(session: &Session<'_>, plan: &Plan<'_>, test: &Test) -> Result<Searched> {
    with_honest_runners(session, || {
        let trial = session.fresh(test.clone())?;
        let searched = if trial.standing().is_find() {
            follow_up(session, plan, 0, trial)?
        } else {
            Searched::default()
        };
        Ok(Searched {
            tests: 1,
            ..searched
        })
    })
}

/// Starts the work again whenever a warm runner turns out to be wrong.
fn with_honest_runners(
    session: &Session<'_>,
    work: impl Fn() -> Result<Searched>,
) -> Result<Searched> {
    loop {
        let result = work();
        let retired: Vec<_> = session
            .submissions
            .iter()
            .filter(|submission| submission.retire_if_wrong())
            .collect();
        if retired.is_empty() {
            return result;
        }
        retired
            .iter()
            .for_each(|submission| (session.notify)(Event::WentCold(submission.name.clone())));
    }
}

/// A find on its way to being reported. It is fit to show at every step, for Ctrl-C's sake.
struct Inquiry {
    find: Trial,
    smaller: Option<Trial>,
    flaky: bool,
    shrinking: Shrinking,
    findings: Findings,
}

fn follow_up(session: &Session<'_>, plan: &Plan<'_>, index: u64, find: Trial) -> Result<Searched> {
    let mut inquiry = Inquiry {
        find,
        smaller: None,
        flaky: false,
        shrinking: Shrinking::Skipped,
        findings: Findings::default(),
    };
    let interrupted = match inquiry.pursue(session, plan, index) {
        Ok(()) => false,
        Err(error) if error.kind == ErrorKind::Interrupted => true,
        Err(error) => return Err(error),
    };
    let Inquiry {
        find,
        smaller,
        flaky,
        shrinking,
        findings,
    } = inquiry;
    let trial = smaller.unwrap_or(find);
    let evidence = session.evidence(&trial, findings, usize::MAX);
    Ok(Searched {
        counterexample: Some(Counterexample {
            index,
            evidence,
            flaky,
            shrinking,
        }),
        test: Some(trial.test),
        interrupted,
        ..Searched::default()
    })
}

impl Inquiry {
    fn pursue(&mut self, session: &Session<'_>, plan: &Plan<'_>, index: u64) -> Result<()> {
        if self.find.has(Verdict::Ce) {
            return Ok(());
        }
        self.flaky = !repeats(session, &self.find)?;
        if self.flaky {
            return Ok(());
        }
        let mut seen = vec![Vec::new(); session.submissions.len()];
        if plan.shrink {
            let further = plan
                .inputs
                .as_ref()
                .map(|inputs| Box::new(move |offset| inputs(index + 1 + offset)) as Inputs<'_>);
            let shrunk = shrink(session, &self.find, further.as_ref())?;
            (self.smaller, self.shrinking, seen) = (shrunk.best, shrunk.shrinking, shrunk.seen);
            if shrunk.interrupted {
                return Err(crate::model::Error::interrupted());
            }
        }
        if let Some(smaller) = &self.smaller
            && !repeats(session, smaller)?
        {
            // Shrinking a slow program ends at the very edge of the limit, which proves no flakiness.
            self.flaky = !smaller.has(Verdict::Tle);
            (self.smaller, self.shrinking) = (None, Shrinking::Skipped);
            return Ok(());
        }
        let trial = self.smaller.as_ref().unwrap_or(&self.find);
        let wrong = trial
            .verdicts()
            .iter()
            .position(|&verdict| verdict == Some(Verdict::Wa));
        if let (Some(submission), Some(_)) = (wrong, session.problem.expert()) {
            let mut seen = seen.swap_remove(submission);
            seen.extend(self.find.observation(submission));
            self.findings =
                diagnose_after(session, plan, index, submission, &trial.test.input, seen)?;
        }
        Ok(())
    }
}

fn repeats(session: &Session<'_>, find: &Trial) -> Result<bool> {
    let times = if find.has(Verdict::Tle) { 1 } else { REPEATS };
    let sweep = pool::first_hit(
        session.jobs,
        times as u64,
        || true,
        |_| Ok((!session.fresh(find.test.clone())?.fails_like(find)).then_some(())),
    );
    Ok(sweep.hit.transpose()?.is_none())
}

/// Weighs the inputs before `index` too, in a way that no sharding changes: under `stress` they
/// all passed, or this is not the lowest find; under `diff` they are run again.
fn diagnose_after(
    session: &Session<'_>,
    plan: &Plan<'_>,
    index: u64,
    submission: usize,
    failing: &[u8],
    mut seen: Vec<Observation>,
) -> Result<Findings> {
    let earlier =
        |most: u64| (0..index.min(most)).filter_map(|index| plan.inputs.as_ref()?(index).ok());
    if session.submissions.len() == 1 {
        return session.diagnose(submission, failing, &seen, &mut earlier(MAX_PASSED));
    }
    let inputs: Vec<_> = earlier(MAX_REPLAYED).collect();
    seen.extend(
        pool::map(session.jobs, &inputs, |input| {
            Ok(session.screen(input.clone())?.observation(submission))
        })?
        .into_iter()
        .flatten(),
    );
    session.diagnose(submission, failing, &seen, &mut std::iter::empty())
}
