//! The tests that a package has for its own validators and checker.

use std::path::PathBuf;

use super::checker::Question;
use super::layout::{Layout, SelfTest, Wanted};
use super::programs::Programs;
use crate::disk::{self, MAX_INPUT_MB};
use crate::model::{Result, Verdict};
use crate::text::{normalize, say};

/// What went wrong, for each test that the programs do not pass.
pub fn failures(layout: &Layout, programs: &Programs) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    for test in &layout.self_tests {
        let file = test.case.stored.input.display();
        failures.extend(failure(test, layout, programs)?.map(|cause| format!("{file}: {cause}")));
    }
    Ok(failures)
}

fn failure(test: &SelfTest, layout: &Layout, programs: &Programs) -> Result<Option<String>> {
    let read = |file: &PathBuf| disk::read(file, MAX_INPUT_MB);
    let (stored, arguments) = (&test.case.stored, &test.case.arguments);
    // An input may be wrong in its very whitespace. But Polygon writes CRLF in packages for Windows.
    let input = read(&stored.input)?;
    let input = if layout.is_kattis {
        input
    } else {
        normalize(input)
    };
    let objection = || programs.validators.objection(&input, arguments);
    let (output, is_right) = match &test.wanted {
        Wanted::ValidInput => return Ok(objection()?.map(|error| error.message)),
        Wanted::InvalidInput => {
            return Ok(objection()?.is_none().then(|| {
                say!(
                    "this input is stated to be invalid, but no validator rejects it",
                    "올바르지 않은 입력이라고 되어 있는데 어느 검증기도 거부하지 않습니다"
                )
            }));
        }
        Wanted::RightOutput(output) => (output, true),
        Wanted::WrongOutput(output) => (output, false),
    };
    if layout.is_kattis
        && let Some(objection) = objection()?
    {
        return Ok(Some(objection.message));
    }
    let question = Question {
        arguments: &arguments.checker,
        input: &input,
        expected: &stored.read_expected()?.unwrap_or_default(),
        output: &read(output)?,
    };
    let (judgement, output) = (programs.checker.first_opinion(question)?, output.display());
    let detail = judgement
        .detail
        .unwrap_or_else(|| judgement.verdict.meaning());
    Ok(match (judgement.verdict == Verdict::Ac, is_right) {
        (true, false) => Some(say!(
            "{output} is stated to be wrong, but the checker accepts it",
            "{output}: 틀린 출력이라고 되어 있는데 체커가 받아들입니다"
        )),
        (false, true) => Some(say!(
            "{output} is stated to be right, but the checker rejects it: {detail}",
            "{output}: 맞는 출력이라고 되어 있는데 체커가 거부합니다: {detail}"
        )),
        _ => None,
    })
}
