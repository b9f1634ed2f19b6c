//! What the engine needs to know of a problem.

use std::time::Duration;

use super::{
    AnswerSource, Case, Diagnoser, Error, ErrorKind, Explainer, GeneratorOptions, Identity,
    InputKind, Inputs, Judgement, Limits, Result, Shrinker, Test, Tests, Verdict,
};
use crate::text::{clip, excerpt, normalize, say};

/// A task that reads standard input and writes standard output.
pub trait Problem: Sync {
    /// Also names the folder of its saved counterexamples.
    fn name(&self) -> &str;

    fn identity(&self) -> Identity {
        Identity::Named(self.name().to_owned())
    }

    fn limits(&self) -> Limits;

    /// Whether slower languages get more time and memory.
    fn has_language_bonus(&self) -> bool {
        true
    }

    /// Whether any input can be judged: by a reference's answer, or by an interactor.
    fn has_reference(&self) -> bool {
        true
    }

    fn suite(&self) -> Vec<Case<'_>>;

    /// Each generator's name and description.
    fn generators(&self) -> Vec<(String, String)>;

    fn inputs(&self, options: &GeneratorOptions) -> Result<Inputs<'_>>;

    /// What a search runs. A problem may put other inputs, such as large ones, in place of some.
    fn search_tests<'a>(
        &'a self,
        inputs: &'a Inputs<'a>,
        _options: &GeneratorOptions,
    ) -> Result<Tests<'a>> {
        Ok(Box::new(move |index| self.solved(inputs(index)?)))
    }

    /// Says which tests of the latest search this thread will ask for next, so that the problem's
    /// programs can be run on them in batches. It changes no test.
    fn look_ahead(&self, _indices: &[u64]) {}

    /// What the test at this index of a search is like.
    fn input_kind(&self, _index: u64) -> InputKind {
        InputKind::Ordinary
    }

    /// Whether a small input gets its answer from compiled code.
    fn answers_quickly(&self) -> bool {
        true
    }

    /// The stored cases that a search tries after its generated inputs.
    fn search_cases(&self, _options: &GeneratorOptions) -> Vec<Case<'_>> {
        Vec::new()
    }

    /// False for a problem whose programs read nothing, so that one run is a whole search.
    fn has_input(&self) -> bool {
        true
    }

    /// How long it has spent on finding out which inputs are valid. Like building, that is no
    /// part of a search's time.
    fn learning_time(&self) -> Duration {
        Duration::ZERO
    }

    /// The text that programs are fed for an input as a file holds it. An invalid one is bad input.
    fn canonical(&self, stored: Vec<u8>) -> Result<Vec<u8>>;

    /// The reference's answer to a canonical input; `None` if there is no reference.
    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>>;

    /// Judges the output of a run that ended cleanly.
    fn check(&self, test: &Test, expected: &[u8], output: &[u8]) -> Result<Judgement>;

    /// Judges an output for which there is no answer. It can only be turned down.
    fn check_unanswered(&self, _test: &Test, _output: &[u8]) -> Result<Option<Judgement>> {
        Ok(None)
    }

    /// Has fresh processes repeat what warm runners said of a test that is about to blame somebody.
    /// Gives the answer if it now differs. An input that is now invalid is skipped.
    fn confirm(&self, _test: &Test) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// Asks the other references, apart from the `accused` programs, before a reference's answer
    /// blames anybody. If they disagree, the input is skipped.
    fn second_opinion(&self, _test: &Test, _accused: &[&str]) -> Result<Option<AnswerSource>> {
        Ok(None)
    }

    /// Skips a generated input that is about to blame somebody, if there are signs that it is invalid.
    fn vet(&self, _test: &Test) -> Result<()> {
        Ok(())
    }

    /// Why the search so far has tried no input at the problem's limits, in a sentence.
    fn shortfall(&self) -> Option<String> {
        None
    }

    /// What would accept a wrong answer that is nearly right.
    fn output_hint(&self, _test: &Test, _output: &[u8]) -> Option<String> {
        None
    }

    fn shrinker(&self) -> &dyn Shrinker;

    fn diagnoser(&self) -> Option<&dyn Diagnoser> {
        None
    }

    fn explainer(&self) -> Option<&dyn Explainer> {
        None
    }

    /// Whether [`Self::is_valid`] vouches for an input.
    fn has_validator(&self) -> bool {
        true
    }

    /// Whether an input is valid exactly as it is.
    fn is_valid(&self, input: &[u8]) -> Result<bool> {
        match self.canonical(input.to_vec()) {
            Ok(canonical) => Ok(canonical == input),
            Err(error) if error.kind == ErrorKind::Input => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Inputs are smaller in the order of this key.
    fn sort_key(&self, input: &[u8]) -> [u64; 3] {
        [input.len() as u64, 0, 0]
    }

    /// Whether a stored answer stands without being checked against the reference.
    fn trusts_stored_answers(&self) -> bool {
        false
    }

    /// An expected answer without what its editor added.
    fn normalize_answer(&self, stored: Vec<u8>) -> Vec<u8> {
        normalize(stored)
    }

    fn solved(&self, input: Vec<u8>) -> Result<Test> {
        let expected = self.answer(&input)?;
        Ok(Test::answered(input, expected))
    }

    /// Like [`Self::solved`], for a smaller form of an input that the reference has answered.
    /// `None` if the reference seems to be stuck on it.
    fn solved_candidate(&self, input: Vec<u8>) -> Result<Option<Test>> {
        self.solved(input).map(Some)
    }

    /// A test for a canonical input, with its stored answer unless the reference contradicts that.
    fn checked_against_reference(&self, input: Vec<u8>, stored: Option<Vec<u8>>) -> Result<Test> {
        if self.trusts_stored_answers()
            && let Some(stored) = stored
        {
            return Ok(Test {
                expected: Some(self.normalize_answer(stored)),
                ..Test::of(input)
            });
        }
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
            ..Test::of(test.input)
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
    if names.is_empty() {
        return Error::input(say!(
            "there is no generator `{name}`; this problem has no generator programs",
            "`{name}` 생성기는 없습니다. 이 문제에는 생성기 프로그램이 없습니다"
        ));
    }
    Error::input(say!(
        "there is no generator `{name}`; there are: {names}",
        "`{name}` 생성기는 없습니다. 쓸 수 있는 생성기: {names}"
    ))
}

pub fn no_reference() -> Error {
    Error::input(say!(
        "the problem has no reference",
        "이 문제에는 기준 풀이가 없습니다"
    ))
}
