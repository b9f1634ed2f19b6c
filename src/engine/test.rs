//! `test`: every case against a program, each in a fresh process.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::session::Session;
use super::suite::Suite;
use super::trial::{Attempt, Trial, observed};
use super::{diagnose, pool};
use crate::model::{
    CaseResult, Error, Event, Failure, Observation, ProgramReport, Result, Verdict,
};
use crate::text::say;

const MAX_INPUT_REPORTED: usize = 4 << 10;

/// For each failing verdict, the smallest case that earned it and its place in the suite.
type Smallest = BTreeMap<Verdict, (usize, Trial)>;

/// Judges the session's one program, and shows in full its smallest failing case of each verdict.
pub fn test(session: &Session<'_>, suite: &Suite) -> Result<ProgramReport> {
    if suite.len() == 0 {
        return Err(Error::input(say!(
            "no usable case to judge by",
            "채점에 쓸 수 있는 케이스가 없습니다"
        )));
    }
    let smallest = Mutex::new(Smallest::new());
    let places: Vec<usize> = (0..suite.len()).collect();
    let judged = pool::map(session.jobs, &places, |&place| {
        let entry = &suite.entries[place];
        let trial = session
            .fresh(suite.test(entry)?)
            .map_err(|error| error.at(&entry.name))?;
        session.events.notify(Event::Judged);
        let attempt = &trial.attempts[0];
        let (result, output) = (case_result(&entry.name, attempt), observed(&attempt.run));
        let mut smallest = smallest.lock().unwrap_or_else(PoisonError::into_inner);
        let is_smallest = smallest.get(&result.verdict).is_none_or(|&(other, _)| {
            (entry.sort_key, place) < (suite.entries[other].sort_key, other)
        });
        if result.verdict != Verdict::Ac && is_smallest {
            smallest.insert(result.verdict, (place, trial));
        }
        Ok((result, output))
    })?;
    let (cases, outputs): (Vec<_>, Vec<_>) = judged.into_iter().unzip();
    let mut report = ProgramReport {
        program: session.submissions[0].name.clone(),
        cases,
        ..ProgramReport::default()
    };
    let verdict = report
        .failing_cases()
        .next()
        .map_or(Verdict::Ac, |case| case.verdict);
    report.verdict = Some(verdict);

    let mut failing: Vec<_> = smallest
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .into_values()
        .collect();
    failing.sort_by_key(|(_, trial)| !trial.has(verdict));
    for (place, trial) in failing {
        let mut evidence = session.evidence(&trial, MAX_INPUT_REPORTED);
        if trial.has(Verdict::Wa) && session.problem.diagnoser().is_some() {
            let seen = observations(suite, &report.cases, &outputs)?;
            diagnose::name_mistake(
                session,
                &trial,
                &seen,
                &mut std::iter::empty(),
                &mut evidence,
            )?;
        }
        diagnose::inspect(
            session,
            &trial,
            report.passed() * 4 > report.cases.len(),
            &mut evidence,
        );
        for hint in &evidence.runs[0].hints {
            if !report.hints.contains(hint) {
                report.hints.push(hint.clone());
            }
        }
        let entry = &suite.entries[place];
        report.failures.push(Failure {
            case: entry.name.clone(),
            reason: entry.reason.clone(),
            evidence,
        });
    }
    Ok(report)
}

fn observations(
    suite: &Suite,
    cases: &[CaseResult],
    outputs: &[Option<Vec<u8>>],
) -> Result<Vec<Observation>> {
    let mut seen = Vec::new();
    for ((entry, case), output) in suite.entries.iter().zip(cases).zip(outputs) {
        if case.verdict != Verdict::Tle {
            seen.push((suite.test(entry)?.input, output.clone()));
        }
    }
    Ok(seen)
}

fn case_result(name: &str, attempt: &Attempt) -> CaseResult {
    CaseResult {
        name: name.to_owned(),
        verdict: attempt
            .verdict()
            .expect("every case has an expected answer"),
        cpu_ms: milliseconds(attempt.run.cpu),
        wall_ms: milliseconds(attempt.run.wall),
        memory_kb: attempt.run.memory_kb,
        detail: attempt.detail(),
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
