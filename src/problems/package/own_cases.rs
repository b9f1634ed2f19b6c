//! Loading the cases that come with a problem.

use super::layout::{Origin, OwnCase};
use super::program::Attempt;
use super::programs::{Context, Programs};
use crate::build::ProgramSpec;
use crate::disk::{self, MAX_INPUT_MB};
use crate::model::{Problem, Result, Test};

pub fn own_test(
    problem: &dyn Problem,
    context: &Context,
    programs: &Programs,
    case: &OwnCase,
) -> Result<Test> {
    let OwnCase {
        stored,
        origin,
        arguments,
    } = case;
    let input = match origin {
        Origin::File => {
            let input = disk::read(&stored.input, MAX_INPUT_MB)?;
            let input = programs.validators.canonical(input, arguments);
            input.map_err(|error| error.at(stored.input.display()))?
        }
        Origin::Program => {
            let spec = ProgramSpec::Path(stored.input.clone());
            let (mut known, own) = (programs.generators.iter(), context.generator(&spec));
            let generator = known.find(|one| one.program.spec == spec).unwrap_or(&own);
            let words = Vec::from_iter(arguments.generator.iter().map(Into::into));
            let canonical = |input| programs.validators.canonical(input, arguments);
            generator.checked_input(canonical, generator.program.output(&words, b"")?)?
        }
        Origin::NoInput => Vec::new(),
    };
    let test = match stored.read_expected()? {
        Some(expected) if is_too_large_for_reference(context, programs, &input)? => Test {
            expected: Some(problem.normalize_answer(expected)),
            ..Test::of(input)
        },
        expected => stored.checked_against_reference(problem, input, expected)?,
    };
    Ok(Test {
        checker_arguments: Some(arguments.checker.clone()),
        ..test
    })
}

/// A brute force that the user brings need not cope with the problem's own cases.
fn is_too_large_for_reference(
    context: &Context,
    programs: &Programs,
    input: &[u8],
) -> Result<bool> {
    match programs.answering() {
        Some(reference)
            if context.layout.has_reference_flag && !context.layout.trusts_stored_answers =>
        {
            Ok(matches!(reference.attempt(input)?, Attempt::TooSlow))
        }
        _ => Ok(false),
    }
}

/// Whether an input has very many lines, and its first line gives no count that could account for
/// them. Its length is then only its author's choice, which the problem may not allow.
pub fn has_unstated_length(input: &[u8]) -> bool {
    const MANY_LINES: usize = 1000;
    const MAX_LINES_PER_ITEM: usize = 100;
    let mut lines = input.split(|&byte| byte == b'\n');
    let first = String::from_utf8_lossy(lines.next().unwrap_or_default());
    let numbers = first.split_whitespace().flat_map(str::parse::<usize>);
    let stated = numbers
        .max()
        .unwrap_or(0)
        .saturating_mul(MAX_LINES_PER_ITEM);
    lines.count() > stated.max(MANY_LINES)
}
