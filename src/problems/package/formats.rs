//! A problem's inputs as its format describes them, whether that is stated or inferred.

use std::sync::atomic::AtomicU64;

use super::examples::MAX_EXAMPLE_BYTES;
use super::program::Attempt;
use super::programs::{Context, Programs};
use crate::model::Result;
use crate::problems::input_format::{Check, Checks, Generator, Reach};
use crate::text::say;

/// The names by which `--gen` chooses the format, though the problem has generators.
pub const FORMAT_GENERATOR: &str = "input-format";
pub const LARGEST_GENERATOR: &str = "largest";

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

/// Fails if no format is stated and none can be inferred.
pub fn format_generator<'a>(
    context: &'a Context,
    programs: &'a Programs,
    examples: &[&[u8]],
    learning_ms: &'a AtomicU64,
) -> Result<Generator<'a>> {
    let (layout, validators) = (&context.layout, &programs.validators);
    let validator: Check =
        Box::new(|input| Ok(validators.objection(input, &layout.arguments)?.is_none()));
    let checks = Checks {
        validator: (!validators.programs.is_empty()).then_some(validator),
        reference: programs.answering().map(|reference| -> Check {
            Box::new(|input| Ok(matches!(reference.attempt(input)?, Attempt::Answered(_))))
        }),
        learning_ms: Some(learning_ms),
    };
    Generator::new(layout.format.clone(), examples, checks)
}

/// Says in a sentence why a search tried nothing at the limits. Beside a generator program, unknown
/// limits are no news: its inputs may well be at them.
pub fn shortfall(reach: Reach, has_generator: bool) -> Option<String> {
    match reach {
        Reach::Short(cause) => Some(cause),
        Reach::Unknown if !has_generator => Some(say!(
            "The problem's limits are not known, so no input was at them; --statement FILE gives them.",
            "문제의 제한을 몰라서 제한만큼 큰 입력은 시험하지 못했습니다. --statement FILE로 지문을 주세요."
        )),
        _ => None,
    }
}
