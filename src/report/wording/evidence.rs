//! The words for one failing input.

use crate::model::{AnswerSource, Evidence, Explainer, Explanation, Location, RunReport, Verdict};
use crate::text::{either, say};

/// That no known mistake fits is not said when there is something better to say.
pub fn explanation(explainer: Option<&dyn Explainer>, evidence: &Evidence) -> Explanation {
    let mut explanation = explainer
        .map(|explainer| explainer.explain(evidence))
        .unwrap_or_default();
    let has_cause = evidence
        .diagnosed()
        .is_some_and(|run| !run.hints.is_empty() || !run.locations.is_empty());
    if has_cause && explanation.mistake.is_none() {
        explanation.diagnosis = None;
    }
    explanation
}

/// The mistake's name and its line, as far as they are known.
pub fn cause(explainer: Option<&dyn Explainer>, evidence: &Evidence) -> Option<String> {
    let location = evidence.runs.first()?.locations.first();
    match (explanation(explainer, evidence).mistake, location) {
        (Some(name), Some(Location { line, .. })) => Some(say!(
            "mistake: {name}, line {line}",
            "실수: {name}, {line}번째 줄"
        )),
        (Some(name), None) => Some(say!("mistake: {name}", "실수: {name}")),
        (None, location) => {
            location.map(|location| format!("{}: {}", line_title(location), location.message))
        }
    }
}

/// On an input that may be invalid, an answer is only different, and not wrong.
pub fn shown_verdict(run: &RunReport, evidence: &Evidence) -> Option<Verdict> {
    run.verdict
        .filter(|verdict| evidence.validated || !matches!(verdict, Verdict::Wa | Verdict::Pe))
}

/// Whose word the expected answer is.
pub fn expected_from(
    AnswerSource {
        program,
        confirmed_by,
    }: &AnswerSource,
) -> String {
    let others = confirmed_by.join(", ");
    if others.is_empty() {
        return say!(
            "That is the answer of the reference {program}. No second source confirms it.",
            "기준 풀이 {program}의 답입니다. 이 답을 확인해 줄 다른 풀이는 없습니다."
        );
    }
    say!(
        "That is the answer of the reference {program}, confirmed by {others}.",
        "기준 풀이 {program}의 답이며, {others}의 답도 같습니다."
    )
}

/// What became of a run, after its verdict's letters.
pub fn outcome(explainer: Option<&dyn Explainer>, run: &RunReport, evidence: &Evidence) -> String {
    let Some(verdict) = run.verdict else {
        return say!(
            "no reference says who is right",
            "기준 풀이가 없어 어느 쪽이 맞는지는 알 수 없습니다"
        );
    };
    if shown_verdict(run, evidence).is_none() && evidence.expected.is_some() {
        let summary = say!(
            "its output differs from the reference's",
            "기준 풀이와 출력이 다릅니다"
        );
        return with_detail(summary, run.detail.as_deref());
    }
    let remark = match explainer {
        Some(explainer) if verdict == Verdict::Wa => explainer.remark(evidence, run),
        _ => None,
    };
    with_detail(
        verdict.meaning(),
        remark.as_deref().or(run.detail.as_deref()),
    )
}

pub fn with_detail(summary: String, detail: Option<&str>) -> String {
    detail.map_or(summary.clone(), |detail| format!("{summary}: {detail}"))
}

pub fn line_title(location: &Location) -> String {
    say!("Line {}", "{}번째 줄", location.line)
}

pub fn fails_when(condition: &str) -> String {
    say!(
        "It fails exactly when {condition}.",
        "정확히 {condition}일 때만 틀립니다."
    )
}

pub fn dialogue_title() -> &'static str {
    either("Dialogue", "주고받은 내용")
}

pub fn unvalidated() -> String {
    say!(
        "This input is not validated: no validator has checked it, so it may break the problem's rules. Check it against the statement.",
        "검증되지 않은 입력입니다. 검증기가 없어서 문제의 조건에 어긋날 수도 있으니 지문과 비교해 보세요."
    )
}

pub fn original_title() -> String {
    say!(
        "This input fails too, and is exactly as it was generated or given:",
        "줄이기 전의 다음 입력에서도 틀립니다:"
    )
}

pub fn shrunk_title() -> String {
    say!(
        "This smaller input fails in the same way:",
        "입력을 다음과 같이 줄여도 똑같이 틀립니다:"
    )
}

pub fn reason(reason: &str) -> String {
    say!("Why this case exists: {reason}", "케이스 설명: {reason}")
}
