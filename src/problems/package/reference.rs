//! Trying a reference on the samples, before a submission is blamed on its word.

use super::examples::smallest_cases;
use super::layout::Layout;
use super::program::{Attempt, unless_failed};
use super::programs::Programs;
use crate::model::{Problem, Result, Test, Verdict};
use crate::text::{clip, excerpt, normalize, say};

const MAX_SAMPLES_TRIED: usize = 4;

/// Fails if the reference crashes on a sample, or contradicts its answer. Being slow is no fault.
pub fn check_on_samples(problem: &dyn Problem, layout: &Layout, programs: &Programs) -> Result<()> {
    let Some(reference) = programs
        .answering()
        .filter(|_| !layout.trusts_stored_answers)
    else {
        return Ok(());
    };
    for (case, input) in smallest_cases(layout).into_iter().take(MAX_SAMPLES_TRIED) {
        let sample = case.stored.input.display();
        let Some(input) = unless_failed(programs.validators.canonical(input, &case.arguments))?
        else {
            continue;
        };
        let answer = match reference.attempt(&input)? {
            Attempt::Answered(answer) => answer,
            Attempt::TooSlow => break,
            Attempt::Crashed(error) => return Err(error.at(sample)),
        };
        let Ok(Some(stored)) = case.stored.read_expected() else {
            continue;
        };
        let test = Test {
            input,
            expected: Some(normalize(stored)),
            ..Test::default()
        };
        let stored = test.expected.as_deref().unwrap_or_default();
        if problem.check(&test, stored, &answer)?.verdict == Verdict::Wa {
            let advice = problem.output_hint(&test, &answer).unwrap_or_else(|| {
                say!(
                    "If several answers are right, give a checker with --checker.",
                    "정답이 여러 개라면 --checker로 체커를 지정하세요."
                )
            });
            let [stored, answer] =
                [stored, &answer].map(|text| clip(excerpt(text, 400).trim(), 40));
            return Err(reference.fault(&say!(
                "it answers {answer:?} to the sample {sample}, whose answer is {stored:?}. {advice}",
                "예제 {sample}의 정답은 {stored:?}인데 출력은 {answer:?}입니다. {advice}"
            )));
        }
    }
    Ok(())
}
