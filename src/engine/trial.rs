//! What one or two programs did with one input.

use std::time::Duration;

use crate::model::{AnswerSource, Crash, Ending, Judgement, Observation, Run, Test, Verdict};
use crate::text::say;

/// An output longer than this is no answer that a diagnosis could predict.
const MAX_OUTPUT_OBSERVED: usize = 256;
const COSTLY_RUN: Duration = Duration::from_millis(500);

/// One input, and each program's attempt at it.
pub struct Trial {
    pub test: Test,
    pub attempts: Vec<Attempt>,
    pub outcome: Outcome,
    /// Whose answer it is that turned an output down.
    pub expected_from: Option<AnswerSource>,
}

/// Where an input of a search came from.
#[derive(Clone)]
pub enum Origin {
    Index(u64),
    Case(String),
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::Index(index) => say!("index {index}", "{index}번 입력"),
            Self::Case(name) => name.clone(),
        }
    }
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
    /// Two programs give the same answer, which is not the reference's.
    BothWrong,
    /// Two programs differ, and not both are right.
    Disagreement,
    /// A lone program fails, or both fail to answer.
    Failure,
}

/// How a trial fails. Two failures with equal signatures are taken to be the same bug.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature(Vec<Symptom>);

/// What one program's failure looks like, apart from what depends on the input.
#[derive(Clone, Debug, Default, PartialEq)]
struct Symptom {
    verdict: Option<Verdict>,
    /// These three are filled only for a run-time error.
    ending: Ending,
    crash: String,
    line: Option<u32>,
}

impl Attempt {
    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref().map(|judgement| judgement.verdict)
    }

    pub fn detail(&self) -> Option<String> {
        self.judgement.as_ref()?.detail.clone()
    }

    fn symptom(&self) -> Symptom {
        let verdict = self.verdict();
        if verdict != Some(Verdict::Re) {
            return Symptom {
                verdict,
                ..Symptom::default()
            };
        }
        let Crash { name, line, .. } = self.run.crash.clone().unwrap_or_default();
        Symptom {
            verdict,
            ending: self.run.ending,
            crash: name,
            line,
        }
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

    /// Whether a few dozen runs like these would keep the user waiting.
    pub fn is_costly(&self) -> bool {
        let mut attempts = self.attempts.iter();
        attempts.any(|attempt| attempt.run.cpu > COSTLY_RUN)
    }

    /// The first program with this verdict.
    pub fn place_of(&self, verdict: Verdict) -> Option<usize> {
        self.attempts
            .iter()
            .position(|attempt| attempt.verdict() == Some(verdict))
    }

    /// `None` unless the input is a counterexample.
    pub fn signature(&self) -> Option<Signature> {
        let is_failing = matches!(self.outcome, Outcome::Disagreement | Outcome::Failure);
        is_failing.then(|| Signature(self.attempts.iter().map(Attempt::symptom).collect()))
    }

    /// What one program printed. A timeout tells nothing of its answers.
    pub fn observation(&self, place: usize) -> Option<Observation> {
        let attempt = &self.attempts[place];
        (attempt.verdict() != Some(Verdict::Tle))
            .then(|| (self.test.input.clone(), observed(&attempt.run)))
    }
}
