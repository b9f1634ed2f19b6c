//! One input put to one or two programs.

use super::submission::{Screened, Submission};
use super::{Event, pool};
use crate::model::{
    Ending, Evidence, Findings, Judgement, Observation, Problem, Result, Run, RunReport, Test,
    Verdict, compare, judge,
};
use crate::text::{difference, excerpt};

const MAX_OUTPUT_REPORTED: usize = 4 << 10;
/// An output longer than this is no answer that a diagnosis could predict.
const MAX_OUTPUT_OBSERVED: usize = 256;

/// A problem, the programs set on it, and the means to run them.
pub struct Session<'a> {
    pub problem: &'a dyn Problem,
    pub submissions: &'a [Submission<'a>],
    pub jobs: usize,
    pub notify: &'a (dyn Fn(Event) + Sync),
}

pub struct Trial {
    pub test: Test,
    pub attempts: Vec<Attempt>,
}

pub struct Attempt {
    pub run: Run,
    /// `None` for a clean run with no reference to judge it.
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Pass,
    /// Two programs give the same wrong answer.
    BothWrong,
    /// Two programs differ, and not both are right.
    Disagreement,
    /// A lone program fails, or both fail to answer.
    Failure,
}

impl Standing {
    pub fn is_find(self) -> bool {
        matches!(self, Self::Disagreement | Self::Failure)
    }
}

impl Attempt {
    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref().map(|judgement| judgement.verdict)
    }

    fn has_answered(&self) -> bool {
        matches!(
            self.verdict(),
            None | Some(Verdict::Ac | Verdict::Wa | Verdict::Pe)
        )
    }
}

/// What a diagnosis may learn from a run.
pub fn observed(run: &Run) -> Option<Vec<u8>> {
    (run.ending == Ending::Clean && run.stdout.len() <= MAX_OUTPUT_OBSERVED)
        .then(|| run.stdout.clone())
}

impl Trial {
    pub fn verdicts(&self) -> Vec<Option<Verdict>> {
        self.attempts.iter().map(Attempt::verdict).collect()
    }

    pub fn has(&self, verdict: Verdict) -> bool {
        self.attempts
            .iter()
            .any(|attempt| attempt.verdict() == Some(verdict))
    }

    pub fn standing(&self) -> Standing {
        if self
            .attempts
            .iter()
            .all(|attempt| attempt.verdict() == Some(Verdict::Ac))
        {
            return Standing::Pass;
        }
        let [first, second] = &self.attempts[..] else {
            return Standing::Failure;
        };
        if first.verdict() != second.verdict() {
            return Standing::Disagreement;
        }
        if !first.has_answered() {
            return Standing::Failure;
        }
        match (
            compare::tokens(&first.run.stdout).eq(compare::tokens(&second.run.stdout)),
            first.verdict(),
        ) {
            (false, _) => Standing::Disagreement,
            (true, None) => Standing::Pass,
            (true, Some(_)) => Standing::BothWrong,
        }
    }

    /// Whether this fails in the way that `find` does.
    pub fn fails_like(&self, find: &Self) -> bool {
        self.standing() == find.standing()
            && (find.standing() == Standing::Disagreement || self.verdicts() == find.verdicts())
    }

    /// What one program printed. A timeout tells nothing of its answers.
    pub fn observation(&self, submission: usize) -> Option<Observation> {
        let attempt = &self.attempts[submission];
        (attempt.verdict() != Some(Verdict::Tle))
            .then(|| (self.test.input.clone(), observed(&attempt.run)))
    }
}

impl Session<'_> {
    /// Screens the input, and confirms anything but a pass in fresh processes.
    pub fn screen(&self, input: Vec<u8>) -> Result<Trial> {
        let test = self.problem.solved(input)?;
        let runs = self
            .submissions
            .iter()
            .map(|submission| submission.screen(&test.input))
            .collect::<Result<Vec<_>>>()?;
        let freshness: Vec<bool> = runs.iter().map(|screened| screened.is_fresh).collect();
        let mut trial = self.judged(test, runs)?;
        if trial.standing() != Standing::Pass {
            for ((attempt, submission), is_fresh) in trial
                .attempts
                .iter_mut()
                .zip(self.submissions)
                .zip(freshness)
            {
                let run = std::mem::take(&mut attempt.run);
                attempt.run = submission
                    .confirm(&trial.test.input, Screened { run, is_fresh })?
                    .run;
            }
        }
        Ok(trial)
    }

    pub fn fresh(&self, test: Test) -> Result<Trial> {
        let runs = self
            .submissions
            .iter()
            .map(|submission| submission.fresh(&test.input))
            .collect::<Result<_>>()?;
        self.judged(test, runs)
    }

    fn judged(&self, test: Test, runs: Vec<Screened>) -> Result<Trial> {
        let mut attempts = Vec::new();
        for (submission, Screened { run, .. }) in self.submissions.iter().zip(runs) {
            let judgement = match (judge(&run, &submission.cold.limits()), &test.expected) {
                (None, Some(expected)) => Some(self.problem.check(&test, expected, &run.stdout)?),
                (judgement, _) => judgement,
            };
            attempts.push(Attempt { run, judgement });
        }
        Ok(Trial { test, attempts })
    }

    /// Names the mistake of the program that gave a wrong answer in `failing`.
    pub fn diagnose(
        &self,
        submission: usize,
        failing: &[u8],
        seen: &[Observation],
        passed: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> Result<Findings> {
        let Some(expert) = self.problem.expert() else {
            return Ok(Findings::default());
        };
        (self.notify)(Event::Diagnosing);
        expert.diagnose(failing, seen, passed, &mut |inputs| {
            pool::map(self.jobs, &inputs, |input| {
                Ok(observed(&self.submissions[submission].screen(input)?.run))
            })
        })
    }

    /// The input and the expected answer are cut to `most_bytes`.
    pub fn evidence(&self, trial: &Trial, findings: Findings, most_bytes: usize) -> Evidence {
        let Test {
            input, expected, ..
        } = &trial.test;
        let standard = expected.as_ref().unwrap_or(&trial.attempts[0].run.stdout);
        let runs = self
            .submissions
            .iter()
            .zip(&trial.attempts)
            .map(|(submission, attempt)| {
                let output = &attempt.run.stdout;
                let differs = attempt.has_answered()
                    && attempt.verdict() != Some(Verdict::Ac)
                    && output != standard;
                RunReport {
                    program: submission.name.clone(),
                    verdict: attempt.verdict(),
                    output: excerpt(output, MAX_OUTPUT_REPORTED),
                    detail: attempt
                        .judgement
                        .as_ref()
                        .and_then(|judgement| judgement.detail.clone()),
                    diff: differs.then(|| difference(standard, output)),
                    stderr: excerpt(&attempt.run.stderr, MAX_OUTPUT_REPORTED),
                    hints: Vec::new(),
                }
            });
        Evidence {
            input: excerpt(input, most_bytes),
            expected: expected
                .as_ref()
                .map(|expected| excerpt(expected, most_bytes)),
            runs: runs.collect(),
            findings,
            walkthrough: self
                .problem
                .expert()
                .filter(|_| !trial.has(Verdict::Ce))
                .and_then(|expert| expert.walkthrough(input)),
        }
    }
}
