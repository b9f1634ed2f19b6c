//! `test`: every case against a program, each in a fresh process.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::trial::{Session, Trial, observed};
use super::{Event, pool};
use crate::disk::{Spool, Ticket};
use crate::model::{
    BadCase, Case, CaseResult, Error, ErrorKind, Failure, Findings, Problem, ProgramReport, Result,
    Test, Verdict,
};
use crate::text::say;

const MAX_INPUT_REPORTED: usize = 4 << 10;

/// The cases that are fit to judge by, loaded once for any number of programs.
pub struct Suite {
    entries: Vec<Entry>,
    pub bad_cases: Vec<BadCase>,
    spool: Spool,
}

struct Entry {
    name: String,
    reason: Option<String>,
    input: Ticket,
    expected: Ticket,
    checker_arguments: Option<Vec<String>>,
    sort_key: [u64; 3],
}

/// An entry's sort_key and place: a total order in which the smallest input comes first.
type Rank = ([u64; 3], usize);

impl Suite {
    pub fn load(problem: &dyn Problem, cases: &[Case<'_>], jobs: usize) -> Result<Self> {
        let spool = Spool::new()?;
        let loaded = pool::map(jobs, cases, |case| match (case.load)() {
            Ok(test) => Ok(Ok(Entry {
                name: case.name.clone(),
                reason: case.reason.clone(),
                input: spool.put(&test.input)?,
                expected: spool.put(&test.expected.unwrap_or_default())?,
                checker_arguments: test.checker_arguments,
                sort_key: problem.sort_key(&test.input),
            })),
            Err(error) if error.kind == ErrorKind::Input => Ok(Err(BadCase {
                name: case.name.clone(),
                message: error.message,
            })),
            Err(error) => Err(error),
        })?;
        let (mut entries, mut bad_cases) = (Vec::new(), Vec::new());
        for entry in loaded {
            entry.map_or_else(|bad| bad_cases.push(bad), |entry| entries.push(entry));
        }
        Ok(Self {
            entries,
            bad_cases,
            spool,
        })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn tests(&self) -> impl Iterator<Item = Result<(&str, Test)>> {
        self.entries
            .iter()
            .map(|entry| Ok((entry.name.as_str(), self.test(entry)?)))
    }

    /// The same for the same cases on any machine.
    pub fn fingerprint(&self) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        for named in self.tests() {
            let (
                name,
                Test {
                    input,
                    expected,
                    checker_arguments,
                },
            ) = named?;
            hasher
                .update(format!("{name:?} {} {checker_arguments:?}", input.len()).as_bytes())
                .update(&input)
                .update(&expected.unwrap_or_default());
        }
        Ok(hasher.finalize().to_string())
    }

    fn test(&self, entry: &Entry) -> Result<Test> {
        Ok(Test {
            input: self.spool.get(entry.input)?,
            expected: Some(self.spool.get(entry.expected)?),
            checker_arguments: entry.checker_arguments.clone(),
        })
    }

    /// Judges the session's one program, and shows in full its smallest failing case of each verdict.
    pub fn judge(&self, session: &Session<'_>) -> Result<ProgramReport> {
        if self.entries.is_empty() {
            return Err(Error::input(say!(
                "no usable case to judge by",
                "채점에 쓸 수 있는 케이스가 없습니다"
            )));
        }
        let smallest = Mutex::new(BTreeMap::<Verdict, (Rank, Failure)>::new());
        let places: Vec<usize> = (0..self.entries.len()).collect();
        let (cases, outputs): (Vec<_>, Vec<_>) = pool::map(session.jobs, &places, |&place| {
            let entry = &self.entries[place];
            let trial = session
                .fresh(self.test(entry)?)
                .map_err(|error| error.at(&entry.name))?;
            (session.notify)(Event::Judged);
            let judged = (
                case_result(&entry.name, &trial),
                observed(&trial.attempts[0].run),
            );
            let (verdict, rank) = (judged.0.verdict, (entry.sort_key, place));
            let mut smallest = smallest.lock().unwrap_or_else(PoisonError::into_inner);
            if verdict != Verdict::Ac
                && smallest
                    .get(&verdict)
                    .is_none_or(|(to_beat, _)| rank < *to_beat)
            {
                let evidence = session.evidence(&trial, Findings::default(), MAX_INPUT_REPORTED);
                smallest.insert(
                    verdict,
                    (
                        rank,
                        Failure {
                            case: entry.name.clone(),
                            reason: entry.reason.clone(),
                            evidence,
                        },
                    ),
                );
            }
            Ok(judged)
        })?
        .into_iter()
        .unzip();

        let verdict = cases
            .iter()
            .map(|case| case.verdict)
            .find(|&verdict| verdict != Verdict::Ac)
            .unwrap_or(Verdict::Ac);
        let mut failures: Vec<_> = smallest
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .into_values()
            .collect();
        failures.sort_by_key(|(_, failure)| !failure.evidence.has(verdict));
        let wrong = failures
            .iter_mut()
            .find(|(_, failure)| failure.evidence.has(Verdict::Wa));
        if let (Some(((_, place), failure)), Some(_)) = (wrong, session.problem.expert()) {
            let answered = self
                .entries
                .iter()
                .zip(outputs)
                .zip(&cases)
                .filter(|(_, case)| case.verdict != Verdict::Tle);
            let seen = answered
                .map(|((entry, output), _)| Ok((self.spool.get(entry.input)?, output)))
                .collect::<Result<Vec<_>>>()?;
            let failing = self.spool.get(self.entries[*place].input)?;
            failure.evidence.findings =
                session.diagnose(0, &failing, &seen, &mut std::iter::empty())?;
        }
        Ok(ProgramReport {
            program: session.submissions[0].name.clone(),
            verdict: Some(verdict),
            cases,
            failures: failures.into_iter().map(|(_, failure)| failure).collect(),
            ..ProgramReport::default()
        })
    }
}

fn case_result(name: &str, trial: &Trial) -> CaseResult {
    let attempt = &trial.attempts[0];
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    CaseResult {
        name: name.to_owned(),
        verdict: attempt
            .verdict()
            .expect("every case has an expected answer"),
        cpu_ms: milliseconds(attempt.run.cpu),
        wall_ms: milliseconds(attempt.run.wall),
        memory_kb: attempt.run.memory_kb,
        detail: attempt
            .judgement
            .as_ref()
            .and_then(|judgement| judgement.detail.clone()),
    }
}
