//! What one or two programs did with one input.

use crate::model::{Ending, Judgement, Observation, Run, Test, Verdict, compare};

/// An output longer than this is no answer that a diagnosis could predict.
const MAX_OUTPUT_OBSERVED: usize = 256;

/// One input, and each program's attempt at it.
pub struct Trial {
    pub test: Test,
    pub attempts: Vec<Attempt>,
}

/// One program's run, and how it was judged.
pub struct Attempt {
    pub run: Run,
    /// `None` for a clean run with no reference to judge it.
    pub judgement: Option<Judgement>,
}

/// What a trial means for a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Pass,
    /// Two programs give the same wrong answer.
    BothWrong,
    /// Two programs differ, and not both are right.
    Disagreement,
    /// A lone program fails, or both fail to answer.
    Failure,
}

/// How a trial fails. Two failures with equal signatures are taken to be the same bug.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    outcome: Outcome,
    verdicts: Vec<Option<Verdict>>,
}

impl Attempt {
    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref().map(|judgement| judgement.verdict)
    }

    pub fn detail(&self) -> Option<String> {
        self.judgement.as_ref()?.detail.clone()
    }

    pub fn has_answered(&self) -> bool {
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
    pub fn has(&self, verdict: Verdict) -> bool {
        self.place_of(verdict).is_some()
    }

    /// The first program with this verdict.
    pub fn place_of(&self, verdict: Verdict) -> Option<usize> {
        self.attempts
            .iter()
            .position(|attempt| attempt.verdict() == Some(verdict))
    }

    pub fn outcome(&self) -> Outcome {
        if self
            .attempts
            .iter()
            .all(|attempt| attempt.verdict() == Some(Verdict::Ac))
        {
            return Outcome::Pass;
        }
        let [first, second] = &self.attempts[..] else {
            return Outcome::Failure;
        };
        if first.verdict() != second.verdict() {
            Outcome::Disagreement
        } else if !first.has_answered() {
            Outcome::Failure
        } else if !compare::tokens(&first.run.stdout).eq(compare::tokens(&second.run.stdout)) {
            Outcome::Disagreement
        } else if first.verdict().is_none() {
            Outcome::Pass
        } else {
            Outcome::BothWrong
        }
    }

    /// `None` unless the input is a counterexample.
    pub fn signature(&self) -> Option<Signature> {
        let outcome = self.outcome();
        let verdicts = match outcome {
            Outcome::Pass | Outcome::BothWrong => return None,
            Outcome::Disagreement => Vec::new(),
            Outcome::Failure => self.attempts.iter().map(Attempt::verdict).collect(),
        };
        Some(Signature { outcome, verdicts })
    }

    /// What one program printed. A timeout tells nothing of its answers.
    pub fn observation(&self, place: usize) -> Option<Observation> {
        let attempt = &self.attempts[place];
        (attempt.verdict() != Some(Verdict::Tle))
            .then(|| (self.test.input.clone(), observed(&attempt.run)))
    }
}
