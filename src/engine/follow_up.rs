//! What happens to a failing input: it is confirmed, shrunk, announced and explained.

use super::session::Session;
use super::shrink::shrink;
use super::trial::{Origin, Trial};
use super::{diagnose, pool};
use crate::model::{
    Counterexample, Coverage, Ending, Event, Evidence, Inputs, Observation, Peaks, Result,
    SearchReport, Shrinking, Verdict,
};

/// A failure other than a timeout must repeat this often before it is shrunk, and again after.
/// A costly one repeats once.
const REPEATS: u64 = 4;
/// How many of the inputs before a counterexample a diagnosis must account for, if they are known
/// to have passed, and if they must be run again.
const MAX_PASSED: u64 = 5_000;
const MAX_REPLAYED: u64 = 200;

/// What to do with a failing input.
pub struct SearchOptions<'a> {
    pub inputs: Option<&'a Inputs<'a>>,
    pub shrink: bool,
}

/// What a search found.
#[derive(Default)]
pub struct SearchOutcome {
    pub tests: u64,
    pub counterexample: Option<Counterexample>,
    pub both_wrong_at: Option<u64>,
    /// These two are filled only if nothing was found.
    pub coverage: Coverage,
    pub peaks: Vec<Peaks>,
    pub interrupted: bool,
}

impl SearchOutcome {
    pub fn add_to(self, report: &mut SearchReport) {
        report.header.interrupted = self.interrupted;
        report.tests = self.tests;
        report.counterexample = self.counterexample;
        report.both_wrong_at = self.both_wrong_at;
        report.coverage = self.coverage;
        report.peaks = self.peaks;
    }
}

/// A failure on its way to being reported. It is fit to show after every step, so no error loses it.
pub(super) struct FollowUp<'a> {
    session: &'a Session<'a>,
    options: &'a SearchOptions<'a>,
    origin: Origin,
    found: Trial,
    /// Whether a timeout has happened with nothing else running.
    is_confirmed: bool,
    smaller: Option<Trial>,
    /// The smallest failing input that something vouches for, if `smaller` is not one.
    smaller_validated: Option<Trial>,
    flaky: bool,
    slow: bool,
    shrinking: Shrinking,
    seen: Vec<Vec<Observation>>,
}

impl<'a> FollowUp<'a> {
    pub fn new(
        session: &'a Session<'a>,
        options: &'a SearchOptions<'a>,
        origin: Origin,
        found: Trial,
        is_confirmed: bool,
    ) -> Self {
        Self {
            session,
            options,
            origin,
            found,
            is_confirmed,
            smaller: None,
            smaller_validated: None,
            flaky: false,
            slow: false,
            shrinking: Shrinking::Skipped,
            seen: vec![Vec::new(); session.submissions.len()],
        }
    }

    /// The outcome has no counterexample if a timeout did not happen again.
    pub fn run(mut self) -> SearchOutcome {
        let session = self.session;
        let settled = if self.found.has(Verdict::Tle) {
            self.settle_timeout()
        } else {
            self.settle()
        };
        if self.found.signature().is_none()
            || session
                .submissions
                .iter()
                .any(|submission| submission.is_in_doubt())
        {
            return SearchOutcome::default();
        }
        let mut result = session.warn_unless_interrupted(settled);
        let mut found = self.counterexample();
        session.events.notify(Event::CounterexampleFound(&found));
        session.warn_if_near_limit(self.best(), &self.origin);
        if result.is_ok() && !self.flaky {
            result = session.warn_unless_interrupted(self.name_mistake(&mut found.evidence));
        }
        if result.is_ok() {
            result = session.warn_unless_interrupted(diagnose::inspect(
                session,
                self.best(),
                !matches!(self.origin, Origin::Index(0..=2)),
                &mut found.evidence,
            ));
        }
        SearchOutcome {
            counterexample: Some(found),
            interrupted: result.is_err(),
            ..SearchOutcome::default()
        }
    }

    fn index(&self) -> u64 {
        match self.origin {
            Origin::Index(index) => index,
            Origin::Case(_) => 0,
        }
    }

    fn best(&self) -> &Trial {
        self.smaller.as_ref().unwrap_or(&self.found)
    }

    fn counterexample(&self) -> Counterexample {
        let validated = self.smaller_validated.as_ref().unwrap_or(&self.found);
        let has_fallback = self.best().test.unvalidated && !validated.test.unvalidated;
        Counterexample {
            index: self.index(),
            case: matches!(self.origin, Origin::Case(_)).then(|| self.origin.name()),
            evidence: self.session.evidence(self.best(), usize::MAX),
            flaky: self.flaky,
            shrinking: self.shrinking,
            unchanged: self.shrinking != Shrinking::Skipped && self.smaller.is_none(),
            slow: self.slow,
            purpose: self
                .found
                .test
                .purpose
                .clone()
                .filter(|_| self.found.has(Verdict::Tle)),
            original: has_fallback.then(|| self.session.evidence(validated, usize::MAX)),
        }
    }

    fn settle(&mut self) -> Result<()> {
        if self.found.has(Verdict::Ce) {
            return Ok(());
        }
        self.flaky = !self.repeats(&self.found)?;
        if self.flaky || !self.options.shrink {
            return Ok(());
        }
        self.shrink()?;
        if let Some(smaller) = &self.smaller
            && !self.repeats(smaller)?
        {
            self.flaky = true;
            self.forget_shrinking();
        }
        Ok(())
    }

    /// Each run costs the whole limit, so it shrinks under a short one, and confirms only the result.
    fn settle_timeout(&mut self) -> Result<()> {
        let was_stopped = self
            .found
            .attempts
            .iter()
            .any(|attempt| matches!(attempt.run.ending, Ending::OverTime | Ending::Idle));
        self.slow = !was_stopped;
        if self.options.shrink && was_stopped {
            let shrunk = self.shrink();
            let smaller = self.smaller.take();
            shrunk?;
            if let Some(smaller) = smaller {
                let again = self.session.run(smaller.test, None)?;
                if again.signature() == self.found.signature() {
                    self.smaller = Some(again);
                    self.smaller_validated = None;
                    return Ok(());
                }
                self.slow = true;
                self.forget_shrinking();
            }
        }
        if !self.is_confirmed {
            self.found = self.session.run(self.found.test.clone(), None)?;
        }
        if self.found.has(Verdict::Tle) {
            return Ok(());
        }
        self.slow = false;
        self.forget_shrinking();
        if self.found.signature().is_some() {
            return self.settle();
        }
        self.session.warn_if_near_limit(&self.found, &self.origin);
        Ok(())
    }

    fn shrink(&mut self) -> Result<()> {
        let next = self.index() + 1;
        let further = self
            .options
            .inputs
            .map(|inputs| Box::new(move |offset| inputs(next + offset)) as Inputs<'_>);
        let shrunk = shrink(self.session, &self.found, further.as_ref());
        (self.smaller, self.smaller_validated) = (shrunk.best, shrunk.best_validated);
        (self.shrinking, self.seen) = (shrunk.shrinking, shrunk.seen);
        shrunk.error.map_or(Ok(()), Err)
    }

    fn forget_shrinking(&mut self) {
        (self.smaller, self.smaller_validated, self.shrinking) = (None, None, Shrinking::Skipped);
    }

    fn repeats(&self, trial: &Trial) -> Result<bool> {
        let sweep = pool::first_hit(
            self.session.jobs,
            if trial.is_costly() { 1 } else { REPEATS },
            || true,
            |_| {
                let again = self.session.run(trial.test.clone(), None)?;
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
            Ok(session
                .screen(session.problem.solved(input.clone())?)?
                .observation(place))
        })?;
        seen.extend(replayed.into_iter().flatten());
        diagnose::name_mistake(session, trial, &seen, &mut std::iter::empty(), evidence)
    }

    fn earlier(&self, max: u64) -> impl Iterator<Item = Vec<u8>> {
        (0..self.index().min(max)).filter_map(|index| self.options.inputs?(index).ok())
    }
}
