//! Putting one input to one or two programs.

use std::collections::VecDeque;
use std::time::Duration;

use super::submission::Submission;
use super::trial::{Attempt, Origin, Outcome, Trial};
use crate::model::{
    Ending, ErrorKind, Event, Evidence, Listener, Problem, Result, Run, RunReport, Test, Verdict,
    compare, judge,
};
use crate::text::{difference, excerpt, lines_if_cut, say};

const MAX_BATCH_BYTES: usize = 256 << 10;
const MAX_OUTPUT_REPORTED: usize = 4 << 10;
/// From this share of the time limit, another run might well get another verdict.
const NEAR_LIMIT: f64 = 0.75;

/// A problem, the programs under test, and the means to run them.
#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub problem: &'a dyn Problem,
    pub submissions: &'a [Submission<'a>],
    pub jobs: usize,
    pub events: &'a dyn Listener,
}

impl Session<'_> {
    /// Runs in the quickest way, and repeats anything but a pass in fresh processes.
    /// A timeout is not confirmed.
    pub(super) fn screen(&self, test: Test) -> Result<Trial> {
        let runs = self
            .submissions
            .iter()
            .map(|submission| submission.screen(&test));
        let runs = runs.collect::<Result<_>>()?;
        self.confirmed(test, runs)
    }

    /// Like [`Self::screen`] for each test in turn. It looks ahead, so that a warm runner gets many
    /// inputs in one message.
    pub(super) fn screen_each(
        &self,
        mut tests: impl Iterator<Item = Result<Test>>,
    ) -> impl Iterator<Item = Result<Trial>> {
        let mut waiting: VecDeque<Result<Test>> = VecDeque::new();
        let mut warm_runs = vec![VecDeque::new(); self.submissions.len()];
        std::iter::from_fn(move || {
            let mut room = if waiting.is_empty() {
                MAX_BATCH_BYTES
            } else {
                0
            };
            while room > 0
                && let Some(test) = tests.next()
            {
                room = test
                    .as_ref()
                    .map_or(0, |test| room.saturating_sub(test.input.len()));
                waiting.push_back(test);
            }
            for (submission, runs) in self.submissions.iter().zip(&mut warm_runs) {
                if runs.is_empty() && waiting.front()?.is_ok() {
                    let inputs = waiting.iter().flatten().map(|test| &test.input[..]);
                    runs.extend(submission.run_warm(&Vec::from_iter(inputs)));
                }
            }
            let warm = Vec::from_iter(warm_runs.iter_mut().map(|runs| runs.pop_front().flatten()));
            Some(waiting.pop_front()?.and_then(|test| {
                let runs = self
                    .submissions
                    .iter()
                    .zip(warm)
                    .map(|(one, warm)| one.settle(&test, warm));
                let runs = runs.collect::<Result<_>>()?;
                self.confirmed(test, runs)
            }))
        })
    }

    /// Each run comes with whether it is from a fresh process.
    fn confirmed(&self, mut test: Test, runs: Vec<(Run, bool)>) -> Result<Trial> {
        let (runs, freshness): (_, Vec<_>) = runs.into_iter().unzip();
        let mut attempts = self.attempts(&test, runs)?;
        let is_accused = |attempt: &Attempt| {
            attempt
                .verdict()
                .is_some_and(|verdict| verdict != Verdict::Ac)
        };
        if attempts.iter().any(is_accused)
            && let Some(answer) = self.problem.confirm(&test)?
        {
            test.expected = Some(answer);
            attempts = self.attempts(
                &test,
                attempts.into_iter().map(|attempt| attempt.run).collect(),
            )?;
        }
        let mut trial = self.judged(test, attempts)?;
        if trial.outcome != Outcome::Pass {
            for (place, attempt) in trial.attempts.iter_mut().enumerate() {
                // A warm run is always clean, so any other has come from a fresh process.
                if !freshness[place] && attempt.run.ending == Ending::Clean {
                    attempt.run = self.submissions[place].confirm(&trial.test, &attempt.run)?;
                }
            }
        }
        Ok(trial)
    }

    /// Runs in fresh processes. `shorten` gives a shorter time limit, under which a timeout is not confirmed.
    pub(super) fn run(
        &self,
        test: Test,
        shorten: Option<fn(Duration) -> Duration>,
    ) -> Result<Trial> {
        let mut runs = Vec::new();
        for Submission { cold, .. } in self.submissions {
            runs.push(cold.run_test(&test, shorten.map(|shorten| shorten(cold.limits().time)))?);
        }
        let attempts = self.attempts(&test, runs)?;
        self.judged(test, attempts)
    }

    fn attempts(&self, test: &Test, runs: Vec<Run>) -> Result<Vec<Attempt>> {
        let pairs = self.submissions.iter().zip(runs);
        pairs
            .map(|(submission, run)| self.attempt(submission, test, run))
            .collect()
    }

    fn judged(&self, test: Test, attempts: Vec<Attempt>) -> Result<Trial> {
        let is_turned_down =
            |attempt: &Attempt| matches!(attempt.verdict(), Some(Verdict::Wa | Verdict::Pe));
        let mut expected_from = None;
        if test.is_answered_by_reference && attempts.iter().any(is_turned_down) {
            let accused = Vec::from_iter(self.submissions.iter().map(|one| one.name.as_str()));
            expected_from = self.problem.second_opinion(&test, &accused)?;
        }
        let outcome = self.outcome(&test, &attempts)?;
        Ok(Trial {
            test,
            attempts,
            outcome,
            expected_from,
        })
    }

    fn attempt(&self, submission: &Submission<'_>, test: &Test, mut run: Run) -> Result<Attempt> {
        let limits = submission.cold.limits();
        let judgement = match (judge(&run, &limits), &test.expected) {
            (None, Some(expected)) => Some(self.problem.check(test, expected, &run.stdout)?),
            // With nothing to compare its output with, a lone program gets every other check.
            (None, None) if self.submissions.len() == 1 => {
                match submission.cold.sanitizer_fault(&test.input)? {
                    Some(faulty) => {
                        run = faulty;
                        judge(&run, &limits)
                    }
                    None => self.problem.check_unanswered(test, &run.stdout)?,
                }
            }
            (judgement, _) => judgement,
        };
        Ok(Attempt { run, judgement })
    }

    fn outcome(&self, test: &Test, attempts: &[Attempt]) -> Result<Outcome> {
        Ok(match attempts {
            [only] if only.verdict().is_none() => Outcome::Pass,
            _ if attempts
                .iter()
                .all(|attempt| attempt.verdict() == Some(Verdict::Ac)) =>
            {
                Outcome::Pass
            }
            [first, second] if first.verdict() != second.verdict() => Outcome::Disagreement,
            [first, second] if first.has_answered() => {
                match (self.agree(test, first, second)?, first.verdict()) {
                    (false, _) => Outcome::Disagreement,
                    (true, None) => Outcome::Pass,
                    (true, Some(_)) if test.is_answered_by_reference => Outcome::BothWrong,
                    (true, Some(_)) => Outcome::Failure,
                }
            }
            _ => Outcome::Failure,
        })
    }

    /// Whether the checker accepts each of two outputs when the other is taken as the answer.
    fn agree(&self, test: &Test, first: &Attempt, second: &Attempt) -> Result<bool> {
        let (left, right) = (&first.run.stdout, &second.run.stdout);
        let is_judged = first.judgement.is_some();
        if left == right || is_judged && compare::tokens(left).eq(compare::tokens(right)) {
            return Ok(true);
        }
        // A checker may refuse to take a wrong output as the answer. That is no failure of its own.
        match [
            self.problem.check(test, left, right),
            self.problem.check(test, right, left),
        ] {
            [Ok(one), Ok(other)] => Ok(one.verdict == Verdict::Ac && other.verdict == Verdict::Ac),
            [Err(error), _] | [_, Err(error)] if error.kind == ErrorKind::Interrupted => Err(error),
            [Err(error), Err(_)] if !is_judged => Err(error),
            _ => Ok(false),
        }
    }

    /// Whether the run ended by itself, at a time close to its limit.
    pub(super) fn is_near_limit(&self, place: usize, run: &Run) -> bool {
        run.ending == Ending::Clean
            && run.cpu
                >= self.submissions[place]
                    .cold
                    .limits()
                    .time
                    .mul_f64(NEAR_LIMIT)
    }

    pub(super) fn near_limit_note(&self, place: usize, input: &str, cpu_ms: f64) -> String {
        let limit_ms = self.submissions[place].cold.limits().time.as_millis();
        say!(
            "the time is near the limit ({cpu_ms:.0} of {limit_ms} ms on {input}), so another run or another machine may give another verdict",
            "실행 시간이 제한에 가깝습니다({input}에서 {cpu_ms:.0} ms, 제한 {limit_ms} ms). 다시 실행하거나 다른 컴퓨터에서 채점하면 결과가 달라질 수 있습니다"
        )
    }

    /// Tells whether it warned.
    pub(super) fn warn_if_near_limit(&self, trial: &Trial, origin: &Origin) -> bool {
        for (place, Attempt { run, .. }) in trial.attempts.iter().enumerate() {
            if self.is_near_limit(place, run) {
                let input = origin.name();
                let note = self.near_limit_note(place, &input, run.cpu.as_secs_f64() * 1000.0);
                self.events.notify(Event::Warning(&format!(
                    "{}: {note}",
                    self.submissions[place].name
                )));
                return true;
            }
        }
        false
    }

    /// A failure that is already known must outlive an error in the work that follows it.
    pub(super) fn warn_unless_interrupted(&self, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if error.kind != ErrorKind::Interrupted => {
                self.events.notify(Event::Warning(&say!(
                    "the failure is kept as it is, since further work on it failed: {error}",
                    "반례를 더 살펴보다가 오류가 나서 지금까지의 결과만 보여 줍니다: {error}"
                )));
                Ok(())
            }
            result => result,
        }
    }

    /// A trial as reports show it. The input and the expected answer are cut to `max_bytes`.
    pub(super) fn evidence(&self, trial: &Trial, max_bytes: usize) -> Evidence {
        let mut evidence = Evidence::of(&trial.test, max_bytes);
        evidence.expected_from.clone_from(&trial.expected_from);
        let standard = trial
            .test
            .expected
            .as_ref()
            .unwrap_or(&trial.attempts[0].run.stdout);
        let has_standard = trial.test.expected.is_some()
            || trial.attempts.len() > 1 && trial.attempts[0].has_answered();
        for (submission, attempt) in self.submissions.iter().zip(&trial.attempts) {
            let Run {
                stdout,
                stderr,
                interaction,
                ..
            } = &attempt.run;
            let differs = attempt.has_answered()
                && attempt.verdict() != Some(Verdict::Ac)
                && stdout != standard;
            evidence.runs.push(RunReport {
                program: submission.name.clone(),
                verdict: attempt.verdict(),
                output: excerpt(stdout, MAX_OUTPUT_REPORTED),
                output_lines: lines_if_cut(stdout, MAX_OUTPUT_REPORTED),
                detail: attempt.detail(),
                diff: (differs && has_standard && interaction.is_none())
                    .then(|| difference(standard, stdout)),
                stderr: excerpt(stderr, MAX_OUTPUT_REPORTED),
                dialogue: interaction
                    .as_ref()
                    .map(|interaction| interaction.dialogue.clone()),
                ..RunReport::default()
            });
        }
        if let Some(explainer) = self.problem.explainer()
            && !trial.has(Verdict::Ce)
        {
            explainer.describe_input(&trial.test.input, &mut evidence.findings);
        }
        evidence
    }
}
