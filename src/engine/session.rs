//! Putting one input to one or two programs.

use super::submission::Submission;
use super::trial::{Attempt, Outcome, Trial};
use crate::model::{
    Evidence, Findings, Listener, Problem, Result, Run, RunReport, Test, Verdict, judge,
};
use crate::text::{difference, excerpt};

const MAX_OUTPUT_REPORTED: usize = 4 << 10;

/// A problem, the programs under test, and the means to run them.
#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub problem: &'a dyn Problem,
    pub submissions: &'a [Submission<'a>],
    pub jobs: usize,
    pub events: &'a dyn Listener,
}

impl Session<'_> {
    /// Runs in the quickest way, and confirms anything but a pass in fresh processes.
    pub fn screen(&self, input: Vec<u8>) -> Result<Trial> {
        let test = self.problem.solved(input)?;
        let (mut runs, mut freshness) = (Vec::new(), Vec::new());
        for submission in self.submissions {
            let (run, is_fresh) = submission.screen(&test.input)?;
            runs.push(run);
            freshness.push(is_fresh);
        }
        let mut trial = self.judged(test, runs)?;
        if trial.outcome() != Outcome::Pass {
            for (place, attempt) in trial.attempts.iter_mut().enumerate() {
                if !freshness[place] {
                    attempt.run =
                        self.submissions[place].confirm(&trial.test.input, &attempt.run)?;
                }
            }
        }
        Ok(trial)
    }

    pub fn fresh(&self, test: Test) -> Result<Trial> {
        let runs = self
            .submissions
            .iter()
            .map(|submission| submission.cold.run_test(&test, None));
        let runs = runs.collect::<Result<_>>()?;
        self.judged(test, runs)
    }

    fn judged(&self, test: Test, runs: Vec<Run>) -> Result<Trial> {
        let mut attempts = Vec::new();
        for (submission, run) in self.submissions.iter().zip(runs) {
            let judgement = match (judge(&run, &submission.cold.limits()), &test.expected) {
                (None, Some(expected)) => Some(self.problem.check(&test, expected, &run.stdout)?),
                (judgement, _) => judgement,
            };
            attempts.push(Attempt { run, judgement });
        }
        Ok(Trial { test, attempts })
    }

    /// A trial as reports show it. The input and the expected answer are cut to `max_bytes`.
    pub fn evidence(&self, trial: &Trial, max_bytes: usize) -> Evidence {
        let Test {
            input, expected, ..
        } = &trial.test;
        let standard = expected.as_ref().unwrap_or(&trial.attempts[0].run.stdout);
        let mut runs = Vec::new();
        for (submission, attempt) in self.submissions.iter().zip(&trial.attempts) {
            let output = &attempt.run.stdout;
            let differs = attempt.has_answered()
                && attempt.verdict() != Some(Verdict::Ac)
                && output != standard;
            runs.push(RunReport {
                program: submission.name.clone(),
                verdict: attempt.verdict(),
                output: excerpt(output, MAX_OUTPUT_REPORTED),
                detail: attempt.detail(),
                diff: differs.then(|| difference(standard, output)),
                stderr: excerpt(&attempt.run.stderr, MAX_OUTPUT_REPORTED),
                hints: Vec::new(),
                locations: Vec::new(),
                dialogue: attempt
                    .run
                    .interaction
                    .as_ref()
                    .map(|interaction| interaction.dialogue.clone()),
            });
        }
        let mut findings = Findings::default();
        if let Some(explainer) = self.problem.explainer()
            && !trial.has(Verdict::Ce)
        {
            explainer.describe_input(input, &mut findings);
        }
        Evidence {
            input: excerpt(input, max_bytes),
            expected: expected
                .as_ref()
                .map(|expected| excerpt(expected, max_bytes)),
            runs,
            findings,
        }
    }
}
