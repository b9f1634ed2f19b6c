//! A problem's inputs as its format describes them, whether that is stated or inferred.

use std::time::Duration;

use super::examples::MAX_EXAMPLE_BYTES;
use super::layout::Arguments;
use super::validators::Validators;
use crate::model::{Event, Listener, Result};
use crate::problems::input_format::{self, Format, Generated, Validator};
use crate::text::{either, say};

/// The name by which `--gen` chooses the format, though the problem has generators.
pub const FORMAT_GENERATOR: &str = "input-format";

/// Makes inputs of a format, and has the problem's validators check them.
pub struct FormatGenerator<'a> {
    generator: input_format::Generator,
    is_stated: bool,
    validators: &'a Validators,
    arguments: &'a Arguments,
}

/// The samples, and those of the generated inputs that are small.
pub fn examples<'a>(samples: &'a [Vec<u8>], drawn: &'a [Vec<u8>]) -> Vec<&'a [u8]> {
    let small = drawn
        .iter()
        .filter(|input| input.len() <= MAX_EXAMPLE_BYTES);
    let mut examples = Vec::from_iter(samples.iter().chain(small).map(Vec::as_slice));
    if examples.is_empty() {
        examples.extend(drawn.first().map(Vec::as_slice));
    }
    examples
}

impl<'a> FormatGenerator<'a> {
    /// Fails if no format is stated and none can be inferred.
    pub fn new(
        stated: Option<&Format>,
        examples: &[&[u8]],
        validators: &'a Validators,
        arguments: &'a Arguments,
    ) -> Result<Self> {
        Ok(Self {
            generator: input_format::Generator::new(stated.cloned(), examples)?,
            is_stated: stated.is_some(),
            validators,
            arguments,
        })
    }

    pub fn small(&self, seed: u64, index: u64) -> Result<Generated> {
        self.with_validator(|validator| self.generator.small(seed, index, validator))
    }

    /// Only a few indices have a large input.
    pub fn large(&self, seed: u64, index: u64) -> Result<Option<Generated>> {
        self.with_validator(|validator| self.generator.large(seed, index, validator))
    }

    /// With the limits that the validators allow, which takes many runs of them.
    pub fn format(&self) -> Result<Format> {
        self.with_validator(|validator| self.generator.format(validator))
    }

    pub fn learning_time(&self) -> Duration {
        self.generator.learning_time()
    }

    /// Shows a format that was inferred, so that the user can correct it.
    pub fn announce(&self, events: &dyn Listener) -> Result<()> {
        if !self.is_stated {
            let format = self.generator.format(None)?.to_string();
            let format = format.trim_end().replace('\n', "\n    ");
            let text = say!(
                "inferred as below, with the ranges that the examples show. To correct it or give the statement's bounds, keep it as `input_format` in problem.toml\n    {format}",
                "아래와 같이 추정했습니다. 범위는 예제에 나온 값을 따랐습니다. 고치거나 문제의 제한을 알려 주려면 problem.toml의 `input_format`에 적으세요\n    {format}"
            );
            events.notify(Event::Note(either("input format", "입력 형식"), &text));
        }
        Ok(())
    }

    fn with_validator<T>(&self, work: impl FnOnce(Option<Validator<'_>>) -> T) -> T {
        let is_valid =
            |input: &[u8]| Ok(self.validators.objection(input, self.arguments)?.is_none());
        work(if self.validators.programs.is_empty() {
            None
        } else {
            Some(&is_valid)
        })
    }
}
