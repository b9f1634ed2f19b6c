//! What the engine needs to know of a problem.

use serde::{Deserialize, Serialize};

use super::{Error, Findings, Judgement, Limits, Result, Verdict, Walkthrough};
use crate::text::{clip, excerpt, normalize, say};

/// A valid input, ready to be fed to a program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    pub input: Vec<u8>,
    /// `None` only where two programs are compared with no reference.
    pub expected: Option<Vec<u8>>,
    /// Given where a package's checker takes other arguments for this test than for the rest.
    pub checker_arguments: Option<Vec<String>>,
}

/// A named test. It is loaded on demand, since a suite may be larger than memory.
pub struct Case<'a> {
    pub name: String,
    pub reason: Option<String>,
    pub load: Box<dyn Fn() -> Result<Test> + Sync + 'a>,
}

/// A case's `case.toml`. Other keys are the user's own, and are let be.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes {
    pub reason: Option<String>,
    pub command: Option<String>,
}

/// Which inputs to generate.
#[derive(Clone, Debug, Default)]
pub struct GeneratorOptions {
    pub seed: u64,
    pub generator: Option<String>,
    pub size: Option<usize>,
}

/// The valid input at each index, the same every time.
pub type Inputs<'a> = Box<dyn Fn(u64) -> Result<Vec<u8>> + Sync + 'a>;

/// An input and what a program printed for it; `None` if the run did not end cleanly.
pub type Observation = (Vec<u8>, Option<Vec<u8>>);

/// Runs a program on inputs, and gives the place of the first that fails as the find did.
pub type FirstFailing<'a> = dyn FnMut(Vec<Vec<u8>>) -> Result<Option<usize>> + 'a;

/// Runs a program on inputs, and gives its outputs.
pub type Ask<'a> = dyn FnMut(Vec<Vec<u8>>) -> Result<Vec<Option<Vec<u8>>>> + 'a;

pub trait Problem: Sync {
    /// Also names the folder of its saved counterexamples.
    fn name(&self) -> &str;

    fn limits(&self) -> Limits;

    /// Whether slower languages get more time and memory.
    fn has_language_bonus(&self) -> bool {
        true
    }

    fn suite(&self) -> Vec<Case<'_>>;

    /// Each generator's name and description.
    fn generators(&self) -> Vec<(String, String)>;

    fn inputs(&self, draw: &GeneratorOptions) -> Result<Inputs<'_>>;

    /// The text that programs are fed for an input as a file holds it. An invalid one is bad input.
    fn canonical(&self, stored: Vec<u8>) -> Result<Vec<u8>>;

    /// The reference's answer to a canonical input; `None` if there is no reference.
    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>>;

    /// Judges the output of a run that ended cleanly.
    fn check(&self, test: &Test, expected: &[u8], output: &[u8]) -> Result<Judgement>;

    fn expert(&self) -> Option<&dyn Expert> {
        None
    }

    /// Inputs are smaller in the order of this key.
    fn sort_key(&self, input: &[u8]) -> [u64; 3] {
        [input.len() as u64, 0, 0]
    }

    /// An expected answer without what its editor added.
    fn normalize_answer(&self, stored: Vec<u8>) -> Vec<u8> {
        normalize(stored)
    }

    fn solved(&self, input: Vec<u8>) -> Result<Test> {
        Ok(Test {
            expected: self.answer(&input)?,
            input,
            checker_arguments: None,
        })
    }

    /// A test for a canonical input, with its stored answer unless the reference contradicts that.
    fn checked_against_reference(&self, input: Vec<u8>, stored: Option<Vec<u8>>) -> Result<Test> {
        let test = self.solved(input)?;
        let stored = stored.map(|stored| self.normalize_answer(stored));
        let expected = match (stored, &test.expected) {
            (None, None) => {
                return Err(Error::input(say!(
                    "no expected answer, and no reference to supply one",
                    "정답 파일도 없고, 정답을 구해 줄 기준 풀이도 없습니다"
                )));
            }
            (None, Some(_)) => return Ok(test),
            (Some(stored), None) => stored,
            (Some(stored), Some(answer)) => match self.check(&test, &stored, answer)?.verdict {
                Verdict::Ac => stored,
                Verdict::Pe => return Ok(test),
                _ => {
                    let [stored, answer] =
                        [&stored, answer].map(|text| clip(excerpt(text, 400).trim(), 40));
                    return Err(Error::input(say!(
                        "the expected answer is {stored:?}, but the reference answers {answer:?}",
                        "정답 파일은 {stored:?}인데 기준 풀이의 답은 {answer:?}입니다"
                    )));
                }
            },
        };
        Ok(Test {
            expected: Some(expected),
            ..test
        })
    }
}

pub fn unknown_generator(problem: &dyn Problem, name: &str) -> Error {
    let names = problem
        .generators()
        .into_iter()
        .map(|(name, _)| name)
        .collect::<Vec<_>>()
        .join(", ");
    Error::input(say!(
        "there is no generator `{name}`; there are: {names}",
        "`{name}` 생성기는 없습니다. 쓸 수 있는 생성기: {names}"
    ))
}

/// What a problem that is built in deeply can do besides.
pub trait Expert: Sync {
    /// Proposes smaller inputs until it has none left or `first_failing` stops it.
    fn shrink(&self, input: &[u8], first_failing: &mut FirstFailing<'_>) -> Result<()>;

    /// `seen` includes the failing input. The program gave the right answer to each of `passed`.
    fn diagnose(
        &self,
        failing: &[u8],
        seen: &[Observation],
        passed: &mut dyn Iterator<Item = Vec<u8>>,
        ask: &mut Ask<'_>,
    ) -> Result<Findings>;

    fn walkthrough(&self, input: &[u8]) -> Option<Walkthrough>;
}
