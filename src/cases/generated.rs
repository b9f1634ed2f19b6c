//! Generated cases, for a problem that has none of its own.

use crate::model::{Case, Inputs, Problem, Result, Test, Tests, input_or_substitute};

/// Enough to reach several of a search's large inputs.
pub const GENERATED_CASES: u64 = 64;

/// The first tests of a search.
pub fn generated<'a>(
    problem: &'a dyn Problem,
    inputs: &'a Inputs<'a>,
    tests: &'a Tests<'a>,
) -> impl Iterator<Item = Case<'a>> {
    (0..GENERATED_CASES).map(move |index| {
        let load = move || fit_to_judge(problem, inputs, tests, index);
        Case::new(format!("generated/{index:02}"), None, index, load)
    })
}

/// A verdict needs a valid input with its answer, so an ordinary input replaces any other.
fn fit_to_judge(
    problem: &dyn Problem,
    inputs: &Inputs<'_>,
    tests: &Tests<'_>,
    index: u64,
) -> Result<Test> {
    match tests(index) {
        Ok(test) if test.expected.is_some() && !test.unvalidated => Ok(test),
        Err(error) if error.skip.is_none() => Err(error),
        _ => problem.solved(input_or_substitute(inputs, index)?),
    }
}
