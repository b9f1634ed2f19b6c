//! What the inputs of a search that were no counterexample have shown.

use std::collections::HashSet;
use std::time::Duration;

use super::session::Session;
use super::trial::{Origin, Outcome, Trial};
use crate::model::{Coverage, Error, Event, Limits, Peaks, Result, Skip, Test, Usage};
use crate::text::{clip, excerpt, say};

/// A search that makes its inputs from samples says so if it had fewer different ones than this.
const MIN_DIFFERENT_INPUTS: usize = 30;
/// Unless its inputs came about this often each, the search was merely short.
const MIN_TRIES_OF_EACH: u64 = 3;
/// A search that has skipped this many inputs, and checked none, gives up.
const MAX_SKIPPED_AT_FIRST: u64 = 48;

/// The passed and the skipped inputs so far.
#[derive(Default)]
pub struct Tally {
    pub coverage: Coverage,
    pub both_wrong_at: Option<u64>,
    /// The lowest index that was skipped, and why.
    pub first_skip: Option<(u64, Error)>,
    has_warned_of_time: bool,
    has_unvalidated: bool,
    /// Stops growing at `MIN_DIFFERENT_INPUTS`.
    different_inputs: HashSet<blake3::Hash>,
    /// For each program.
    records: Vec<Records>,
}

/// The inputs on which one program used the most, and the largest. A warm runner blurs small
/// figures, so these are only candidates for a fresh process.
#[derive(Default)]
struct Records {
    time: Record<Duration>,
    memory: Record<u64>,
    size: Record<usize>,
}

#[derive(Default)]
struct Record<T>(Option<(T, Origin, Test)>);

impl<T: Ord> Record<T> {
    fn offer(&mut self, figure: T, origin: &Origin, test: &Test) {
        if self.0.as_ref().is_none_or(|(best, ..)| figure > *best) {
            self.0 = Some((figure, origin.clone(), test.clone()));
        }
    }

    fn input(&self) -> Option<(&Origin, &Test)> {
        self.0.as_ref().map(|(_, origin, test)| (origin, test))
    }
}

impl Tally {
    pub fn add_skip(&mut self, index: u64, skip: Skip, error: Error) {
        self.coverage.skipped.add(skip, 1);
        if self.first_skip.as_ref().is_none_or(|(at, _)| index < *at) {
            self.first_skip = Some((index, error));
        }
    }

    pub fn add_pass(&mut self, session: &Session<'_>, origin: &Origin, trial: &Trial) {
        let (test, coverage) = (&trial.test, &mut self.coverage);
        coverage.largest_input = coverage.largest_input.max(Some(test.input.len()));
        self.records
            .resize_with(trial.attempts.len(), Records::default);
        for (records, attempt) in self.records.iter_mut().zip(&trial.attempts) {
            records.time.offer(attempt.run.cpu, origin, test);
            records.memory.offer(attempt.run.memory_kb, origin, test);
            records.size.offer(test.input.len(), origin, test);
        }
        if !self.has_warned_of_time {
            self.has_warned_of_time = session.warn_if_near_limit(trial, origin);
        }
        let &Origin::Index(index) = origin else {
            coverage.own_cases += 1;
            return;
        };
        coverage.unanswered +=
            u64::from(matches!(&trial.attempts[..], [only] if only.judgement.is_none()));
        self.has_unvalidated |= test.unvalidated;
        if self.different_inputs.len() < MIN_DIFFERENT_INPUTS {
            self.different_inputs.insert(blake3::hash(&test.input));
        }
        if trial.outcome == Outcome::BothWrong {
            if self.both_wrong_at.is_none() {
                session.events.notify(Event::BothWrong(index));
            }
            self.both_wrong_at = Some(self.both_wrong_at.map_or(index, |at| at.min(index)));
        }
    }

    pub fn is_hopeless(&self) -> bool {
        self.records.is_empty() && self.coverage.skipped.total() >= MAX_SKIPPED_AT_FIRST
    }

    /// Tiny samples leave so few inputs that a long search proves little.
    pub fn few_inputs_warning(&self, tests: u64) -> Option<String> {
        let count = self.different_inputs.len();
        let is_narrow = self.has_unvalidated
            && count < MIN_DIFFERENT_INPUTS
            && tests >= MIN_TRIES_OF_EACH * count as u64;
        is_narrow.then(|| {
            say!(
                "only {count} different inputs were tried, since the samples show such narrow ranges. Give the statement with --statement, or its bounds as `input_format` in problem.toml",
                "예제에 나온 범위가 좁아서 서로 다른 입력을 {count}개밖에 시도하지 못했습니다. --statement로 지문을 주거나 problem.toml의 `input_format`에 문제의 제한을 적어 주세요"
            )
        })
    }

    /// Measures each program's hardest inputs again, in fresh processes with nothing else running.
    pub fn peaks(&self, session: &Session<'_>) -> Result<Vec<Peaks>> {
        let mut peaks = Vec::new();
        for (submission, records) in session.submissions.iter().zip(&self.records) {
            let limits = submission.cold.limits();
            if limits == Limits::NONE {
                continue;
            }
            let mut usages: Vec<Usage> = Vec::new();
            let candidates = [
                records.time.input(),
                records.memory.input(),
                records.size.input(),
            ];
            for (origin, test) in candidates.into_iter().flatten() {
                let input_name = origin.name();
                if usages.iter().any(|usage| usage.input_name == input_name) {
                    continue;
                }
                let run = submission.cold.run_test(test, None)?;
                let start = excerpt(&test.input, 256);
                usages.push(Usage {
                    input_name,
                    input_bytes: test.input.len(),
                    first_line: clip(start.lines().next().unwrap_or_default(), 30),
                    cpu: run.cpu,
                    memory_kb: run.memory_kb,
                });
            }
            let slowest = usages.iter().max_by_key(|usage| usage.cpu);
            let most_memory = usages.iter().max_by_key(|usage| usage.memory_kb);
            peaks.extend(
                slowest
                    .zip(most_memory)
                    .map(|(slowest, most_memory)| Peaks {
                        program: submission.name.clone(),
                        limits,
                        slowest: slowest.clone(),
                        most_memory: most_memory.clone(),
                    }),
            );
        }
        Ok(peaks)
    }
}
