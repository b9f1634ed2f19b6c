//! The tests of a search: generated inputs, with the largest valid ones in place of a few.

use std::sync::OnceLock;

use super::formats::shortfall;
use super::program::{Attempt, ProblemProgram, unless_failed};
use crate::model::{Error, InputKind, Inputs, Problem, Result, Skip, Test};
use crate::problems::input_format::{Generated, Generator as FormatGenerator, kind_at};

/// This many of a generator's first inputs are the examples from which large ones are grown.
pub const EXAMPLE_DRAWS: u64 = 16;
/// Only the large inputs before this index tell how much the reference can take.
const MAX_TIMED_INDEX: usize = 100;

/// Where a search's ordinary inputs come from.
pub enum Source<'a> {
    /// Programs, which vouch for what they print.
    Programs(&'a Inputs<'a>),
    Format,
    /// Only the format's inputs at the limits.
    Largest,
}

/// What a search draws on.
pub struct SearchParts<'a> {
    pub problem: &'a dyn Problem,
    pub source: Source<'a>,
    pub seed: u64,
    /// Is called at most once. Beside a generator program, `None` means no large inputs.
    pub make_format: Box<dyn Fn() -> Result<Option<FormatGenerator<'a>>> + Sync + 'a>,
    pub reference: Option<&'a ProblemProgram>,
    /// Whether the reference is known to solve every valid input, so that its crash or its timeout
    /// discredits the input.
    pub is_reference_complete: bool,
    /// Whether large inputs are mixed in.
    pub grows: bool,
    /// Whether to leave out the inputs that the reference is too slow for.
    pub needs_answers: bool,
    /// Takes the reason why no input is at the limits, if there is one.
    pub shortfall: &'a OnceLock<Option<String>>,
}

/// The test at each index. It depends on no other index that has or has not been run.
pub struct Search<'a> {
    parts: SearchParts<'a>,
    format: OnceLock<Result<Option<FormatGenerator<'a>>>>,
    /// By index, the size of a large input for which the reference was too slow.
    slow_sizes: Vec<OnceLock<Option<usize>>>,
}

impl<'a> Search<'a> {
    pub fn new(parts: SearchParts<'a>) -> Self {
        Self {
            parts,
            format: OnceLock::new(),
            slow_sizes: vec![OnceLock::new(); MAX_TIMED_INDEX],
        }
    }

    pub fn test(&self, index: u64) -> Result<Test> {
        if self.parts.grows
            && let Some(test) = self.timed_large_test(index)?
            && (test.expected.is_some() || !self.parts.needs_answers)
        {
            return Ok(test);
        }
        match self.parts.source {
            Source::Programs(inputs) => self.parts.problem.solved(inputs(index)?),
            Source::Largest => {
                // This tells why no such input can be made, if that is the cause.
                self.format()?
                    .map(|format| format.largest(self.parts.seed, index))
                    .transpose()?;
                Err(Error::skipped(Skip::ReferenceFailed))
            }
            Source::Format => match self.format()? {
                Some(format) => self.small_test(format.small(self.parts.seed, index)?),
                None => Err(Error::skipped(Skip::GeneratorFailed)),
            },
        }
    }

    fn kind(&self, index: u64) -> InputKind {
        match self.parts.source {
            Source::Largest => InputKind::Large,
            _ => kind_at(index),
        }
    }

    fn format(&self) -> Result<Option<&FormatGenerator<'a>>> {
        let format = self.format.get_or_init(&self.parts.make_format);
        format.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// An input that nothing vouches for is skipped if the reference cannot answer it.
    fn small_test(&self, generated: Generated) -> Result<Test> {
        match self.attempt(&generated.input)? {
            Some(Attempt::TooSlow) if !generated.validated || self.parts.needs_answers => {
                Err(Error::skipped(Skip::TooLarge).keeping(&generated.input))
            }
            Some(Attempt::Crashed(error)) if generated.validated => Err(error),
            Some(Attempt::Crashed(error)) => Err(error.skipping(Skip::ReferenceFailed)),
            attempt => self.with_answer(generated, attempt),
        }
    }

    /// Also notes, for later indices, whether the reference was too slow.
    fn timed_large_test(&self, index: u64) -> Result<Option<Test>> {
        let mut result = None;
        if let Some(slow_size) = self.slow_sizes.get(index as usize) {
            slow_size.get_or_init(|| unanswered_size(result.insert(self.large_test(index))));
        }
        result.unwrap_or_else(|| self.large_test(index))
    }

    /// Large inputs are a bonus, so failing to make one fails nothing.
    fn large_test(&self, index: u64) -> Result<Option<Test>> {
        let is_largest = matches!(self.parts.source, Source::Largest);
        if self.kind(index) == InputKind::Ordinary {
            return Ok(None);
        }
        let Some(format) = self.format()? else {
            return Ok(None);
        };
        let made = match is_largest {
            true => format.largest(self.parts.seed, index).map(Some),
            false => format.large(self.parts.seed, index),
        };
        if self.parts.shortfall.get().is_none()
            && self.kind(index) == InputKind::Large
            && let Some(reach) = unless_failed(format.reach())?
        {
            let has_generator = matches!(self.parts.source, Source::Programs(_));
            self.parts
                .shortfall
                .get_or_init(|| shortfall(reach, has_generator));
        }
        let Some(generated) = unless_failed(made)?.flatten() else {
            return Ok(None);
        };
        let attempt =
            if self.parts.reference.is_some() && self.was_too_slow(index, generated.input.len()) {
                Some(Attempt::TooSlow)
            } else {
                self.attempt(&generated.input)?
            };
        if matches!(attempt, Some(Attempt::Crashed(_)))
            && (self.parts.is_reference_complete || !generated.validated)
        {
            return Ok(None);
        }
        self.with_answer(generated, attempt).map(Some)
    }

    /// Whether the reference gave no answer to an earlier input of about this size or less. A shard
    /// tries the earlier inputs of other shards too, so that all decide alike.
    fn was_too_slow(&self, index: u64, size: usize) -> bool {
        (0..index)
            .zip(&self.slow_sizes)
            .filter(|(earlier, _)| self.kind(*earlier) <= self.kind(index))
            .any(|(earlier, slow_size)| {
                let slow_size =
                    slow_size.get_or_init(|| unanswered_size(&self.large_test(earlier)));
                slow_size.is_some_and(|slow| slow - slow / 4 <= size)
            })
    }

    fn attempt(&self, input: &[u8]) -> Result<Option<Attempt>> {
        // A brute force gets only a moment, and an accepted solution the problem's own time.
        let attempt = |reference: &ProblemProgram| match self.parts.is_reference_complete {
            true => reference.attempt_within(input, self.parts.problem.limits().time),
            false => reference.attempt(input),
        };
        self.parts.reference.map(attempt).transpose()
    }

    fn with_answer(&self, generated: Generated, attempt: Option<Attempt>) -> Result<Test> {
        let is_too_slow = matches!(attempt, Some(Attempt::TooSlow));
        let expected = match attempt {
            Some(Attempt::Answered(answer)) => Some(answer),
            Some(Attempt::TooSlow | Attempt::Crashed(_)) => None,
            None => self.parts.problem.answer(&generated.input)?,
        };
        Ok(Test {
            unvalidated: !generated.validated,
            excuses_timeout: generated.excuses_timeout
                || (is_too_slow && self.parts.is_reference_complete),
            purpose: generated.purpose,
            ..Test::answered(generated.input, expected)
        })
    }
}

fn unanswered_size(test: &Result<Option<Test>>) -> Option<usize> {
    match test {
        Ok(Some(test)) if test.expected.is_none() => Some(test.input.len()),
        _ => None,
    }
}
