//! `test`: every case against a program, each in a fresh process.

use std::collections::BTreeMap;
use std::time::Duration;

use super::session::Session;
use super::shrink::shrink;
use super::suite::Suite;
use super::trial::{Attempt, Trial, observed};
use super::{diagnose, pool};
use crate::model::{
    CaseResult, Error, Event, Evidence, Failure, Observation, ProgramReport, Result, Skip, Skipped,
    UncheckedCase, Verdict,
};
use crate::text::say;

const MAX_INPUT_REPORTED: usize = 4 << 10;
/// A failing case of at least this many bytes is too long to read, so it is shrunk.
const MIN_BYTES_SHRUNK: usize = 256;

/// How much of the suite a program gets.
#[derive(Clone, Copy, Default)]
pub struct TestOptions<'a> {
    pub stop: Stop,
    /// The name of a case to run before all others.
    pub first: Option<&'a str>,
    /// Whether to shrink a large failing case.
    pub shrink: bool,
}

/// When a program is given up.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stop {
    #[default]
    Never,
    AtTimeout,
    AtFailure,
}

/// Judges the session's one program. The report keeps whatever was done before an error.
pub fn test(session: &Session<'_>, suite: &Suite<'_>, options: TestOptions<'_>) -> ProgramReport {
    let mut results = Results {
        session,
        suite,
        judged: BTreeMap::new(),
        unchecked: BTreeMap::new(),
        smallest: BTreeMap::new(),
    };
    let order = suite.run_order(options.first);
    let ran = pool::stream(
        session.jobs,
        &order,
        |&place| run_case(session, suite, place),
        |ran| matches!(ran, Ran::Judged(trial) if is_last(trial, options.stop)),
        |&place, ran| match ran {
            Ran::Judged(trial) => results.add(place, *trial),
            Ran::Skipped(skip) => results.add_unchecked(place, None, Some(skip)),
            Ran::BadCase => {}
        },
    );
    let mut report = results.report();
    report.error = ran.err();
    if report.verdict == Some(Verdict::Ac) && report.error.is_none() {
        let mut skipped = Skipped::default();
        for skip in report.unchecked.iter().flat_map(|case| case.skipped) {
            skipped.add(skip, 1);
        }
        report.error = skipped
            .objection(report.cases.len() as u64)
            .map(Error::judge);
    }
    if report.cases.is_empty() && report.error.is_none() {
        report.error = Some(Error::input(say!(
            "no usable case to judge by",
            "채점에 쓸 수 있는 케이스가 없습니다"
        )));
    }
    if report.error.is_some() && report.verdict == Some(Verdict::Ac) {
        report.verdict = None;
    }
    results.add_failures(&mut report, options.shrink);
    report
}

/// What became of one case.
enum Ran {
    Judged(Box<Trial>),
    Skipped(Skip),
    BadCase,
}

fn run_case(session: &Session<'_>, suite: &Suite<'_>, place: usize) -> Result<Ran> {
    let trial = match suite.test(place) {
        Ok(None) => return Ok(Ran::BadCase),
        Ok(Some(test)) => session
            .run(test, None)
            .map_err(|error| error.at(&suite.cases[place].name)),
        Err(error) => Err(error),
    };
    let mut trial = match trial {
        Err(Error {
            skip: Some(skip), ..
        }) => return Ok(Ran::Skipped(skip)),
        trial => trial?,
    };
    session.events.notify(Event::Judged);
    if trial.has(Verdict::Ac) {
        // It may have to wait for a slow case before it, and nothing more is needed of these.
        (trial.test.input, trial.test.expected) = (Vec::new(), None);
    }
    Ok(Ran::Judged(trial.into()))
}

fn is_last(trial: &Trial, stop: Stop) -> bool {
    match trial.attempts[0].verdict() {
        None | Some(Verdict::Ac) => false,
        _ if trial.test.unvalidated => false,
        Some(Verdict::Tle | Verdict::Ce) => stop != Stop::Never,
        Some(_) => stop == Stop::AtFailure,
    }
}

/// One program's results so far, by the place of each case in the suite.
struct Results<'a> {
    session: &'a Session<'a>,
    suite: &'a Suite<'a>,
    judged: BTreeMap<usize, Judged>,
    unchecked: BTreeMap<usize, UncheckedCase>,
    /// For each failing verdict, the smallest case that earned it.
    smallest: BTreeMap<Verdict, (([u64; 3], usize), Trial)>,
}

struct Judged {
    result: CaseResult,
    output: Option<Vec<u8>>,
    is_near_limit: bool,
}

impl Results<'_> {
    fn add(&mut self, place: usize, trial: Trial) {
        let (name, attempt) = (&self.suite.cases[place].name, &trial.attempts[0]);
        let verdict = match attempt.verdict() {
            Some(verdict)
                if verdict == Verdict::Ac || verdict == Verdict::Ce || !trial.test.unvalidated =>
            {
                verdict
            }
            verdict => return self.add_unchecked(place, verdict, None),
        };
        let judged = Judged {
            result: case_result(name, verdict, attempt),
            output: observed(&attempt.run),
            is_near_limit: self.session.is_near_limit(0, &attempt.run),
        };
        self.judged.insert(place, judged);
        if verdict == Verdict::Ac {
            return;
        }
        if self.smallest.is_empty() {
            self.session
                .events
                .notify(Event::FirstFailure(&self.failure(place, &trial)));
        }
        let rank = (self.session.problem.sort_key(&trial.test.input), place);
        if self
            .smallest
            .get(&verdict)
            .is_none_or(|(other, _)| rank < *other)
        {
            self.smallest.insert(verdict, (rank, trial));
        }
    }

    fn add_unchecked(&mut self, place: usize, verdict: Option<Verdict>, skipped: Option<Skip>) {
        let name = self.suite.cases[place].name.clone();
        let case = UncheckedCase {
            name,
            verdict,
            skipped,
        };
        self.unchecked.insert(place, case);
    }

    fn failure(&self, place: usize, trial: &Trial) -> Failure {
        let case = &self.suite.cases[place];
        let evidence = self.session.evidence(trial, MAX_INPUT_REPORTED);
        Failure {
            case: case.name.clone(),
            reason: case.reason.clone(),
            evidence,
            shrunk: None,
        }
    }

    fn report(&self) -> ProgramReport {
        let mut report = ProgramReport {
            program: self.session.submissions[0].name.clone(),
            cases: self
                .judged
                .values()
                .map(|judged| judged.result.clone())
                .collect(),
            unchecked: self.unchecked.values().cloned().collect(),
            not_run: self.suite.len() - self.judged.len() - self.unchecked.len(),
            ..ProgramReport::default()
        };
        let first_failing = report.failing_cases().next().map(|case| case.verdict);
        report.verdict = first_failing.or(Some(Verdict::Ac));
        let near = self.judged.values().filter(|judged| judged.is_near_limit);
        if let Some(slowest) = near
            .map(|judged| &judged.result)
            .max_by(|left, right| left.cpu_ms.total_cmp(&right.cpu_ms))
        {
            report.hints.push(
                self.session
                    .near_limit_note(0, &slowest.name, slowest.cpu_ms),
            );
        }
        report
    }

    /// Adds the smallest failing case of each verdict, explained unless an error has ended the work.
    fn add_failures(&self, report: &mut ProgramReport, may_shrink: bool) {
        let mut failing: Vec<_> = self.smallest.iter().collect();
        failing.sort_by_key(|&(&verdict, _)| Some(verdict) != report.verdict);
        for (_, ((_, place), trial)) in failing {
            let mut failure = self.failure(*place, trial);
            if report.error.is_none() {
                let often_passes = report.passed() * 4 > report.cases.len();
                let explained = self.explain(
                    trial,
                    &mut failure,
                    often_passes,
                    may_shrink && report.failures.is_empty(),
                );
                report.error = self.session.warn_unless_interrupted(explained).err();
            }
            for hint in &failure.evidence.runs[0].hints {
                if !report.hints.contains(hint) {
                    report.hints.push(hint.clone());
                }
            }
            report.failures.push(failure);
        }
    }

    fn explain(
        &self,
        trial: &Trial,
        failure: &mut Failure,
        often_passes: bool,
        may_shrink: bool,
    ) -> Result<()> {
        let session = self.session;
        if may_shrink
            && trial.test.input.len() >= MIN_BYTES_SHRUNK
            && !trial.has(Verdict::Tle)
            && !trial.has(Verdict::Ce)
        {
            failure.shrunk = self.shrunk(trial)?;
        }
        if trial.has(Verdict::Wa) && session.problem.diagnoser().is_some() {
            let seen = self.observations()?;
            diagnose::name_mistake(
                session,
                trial,
                &seen,
                &mut std::iter::empty(),
                &mut failure.evidence,
            )?;
        }
        diagnose::inspect(session, trial, often_passes, &mut failure.evidence)
    }

    fn shrunk(&self, trial: &Trial) -> Result<Option<Evidence>> {
        let shrunk = shrink(self.session, trial, None);
        let best = shrunk
            .best
            .map(|best| self.session.evidence(&best, MAX_INPUT_REPORTED));
        shrunk.error.map_or(Ok(best), Err)
    }

    fn observations(&self) -> Result<Vec<Observation>> {
        let mut seen = Vec::new();
        for (&place, judged) in &self.judged {
            if judged.result.verdict != Verdict::Tle
                && let Some(test) = self.suite.test(place)?
            {
                seen.push((test.input, judged.output.clone()));
            }
        }
        Ok(seen)
    }
}

fn case_result(name: &str, verdict: Verdict, attempt: &Attempt) -> CaseResult {
    CaseResult {
        name: name.to_owned(),
        verdict,
        cpu_ms: milliseconds(attempt.run.cpu),
        wall_ms: milliseconds(attempt.run.wall),
        memory_kb: attempt.run.memory_kb,
        detail: attempt.detail(),
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
