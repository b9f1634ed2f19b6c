//! The sentences that terminals and pages share.

use super::test_report::TestReport;
use crate::model::{
    CaseResult, Counterexample, Evidence, Explainer, Explanation, ProgramReport, RunReport,
    SearchReport, Shrinking, Verdict,
};
use crate::text::{clip, counted, either, say};

pub fn explanation(explainer: Option<&dyn Explainer>, evidence: &Evidence) -> Explanation {
    explainer
        .map(|explainer| explainer.explain(evidence))
        .unwrap_or_default()
}

pub fn with_detail(summary: String, detail: Option<&str>) -> String {
    detail.map_or(summary.clone(), |detail| format!("{summary}: {detail}"))
}

/// The most CPU time and memory that any of the cases took.
pub fn usage<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> [String; 2] {
    let (cpu_ms, memory_kb) = cases.into_iter().fold((0f64, 0), |(cpu, memory), case| {
        (cpu.max(case.cpu_ms), memory.max(case.memory_kb))
    });
    [
        format!("{cpu_ms:.1} ms"),
        format!("{:.1} MB", memory_kb as f64 / 1024.0),
    ]
}

pub fn column_titles() -> [&'static str; 4] {
    either(
        ["verdict", "passed", "CPU", "memory"],
        ["결과", "통과", "CPU", "메모리"],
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
    let remark = match explainer {
        Some(explainer) if verdict == Verdict::Wa => explainer.remark(evidence, run),
        _ => None,
    };
    with_detail(
        verdict.meaning(),
        remark.as_deref().or(run.detail.as_deref()),
    )
}

/// One line on what went wrong with a program.
pub fn gist(explainer: Option<&dyn Explainer>, program: &ProgramReport) -> String {
    let gist = match (&program.error, program.failures.first()) {
        (Some(error), _) => error
            .message
            .strip_prefix(&format!("{}: ", program.program))
            .unwrap_or(&error.message)
            .to_owned(),
        (None, None) => String::new(),
        (None, Some(failure)) => {
            let Some(run) = failure.evidence.runs.first() else {
                return String::new();
            };
            match (
                explanation(explainer, &failure.evidence).mistake,
                run.verdict,
            ) {
                (_, Some(Verdict::Ce)) => first_complaint(run),
                (Some(mistake), _) => format!("{}: {mistake}", failure.case),
                (None, _) => with_detail(failure.case.clone(), run.detail.as_deref()),
            }
        }
    };
    clip(gist.lines().next().unwrap_or_default(), 100)
}

/// The compiler's first error, by preference one in the user's own file.
fn first_complaint(run: &RunReport) -> String {
    let own = format!("{}:", run.program);
    let is_error = |line: &&str| {
        line.contains("undefined reference")
            || line
                .replace(&run.program, "")
                .to_lowercase()
                .contains("error")
    };
    let line = run
        .stderr
        .lines()
        .filter(is_error)
        .min_by_key(|line| !line.starts_with(&own))
        .unwrap_or(&run.stderr);
    line.find("undefined reference")
        .map_or(line, |start| &line[start..])
        .replace(&own, "")
}

pub fn reason(reason: &str) -> String {
    say!(
        "Why this case exists: {reason}",
        "이 케이스를 둔 이유: {reason}"
    )
}

pub fn totals(report: &TestReport) -> String {
    let (programs, failed, unjudged) = (
        report.programs().len(),
        report.totals.failed,
        report.totals.unjudged,
    );
    let accepted = programs - failed - unjudged;
    let rest = if unjudged == 0 {
        String::new()
    } else {
        say!(", {unjudged} not judged", ", 채점하지 못함 {unjudged}개")
    };
    let all = counted(programs as u64, "program");
    say!(
        "{all}: {accepted} accepted, {failed} failed{rest}",
        "프로그램 {programs}개 중 통과 {accepted}개, 실패 {failed}개{rest}"
    )
}

pub fn headline(search: &SearchReport) -> String {
    let SearchReport { seed, tests, .. } = *search;
    let tried = counted(tests, "input");
    let is_shrink = search.header.command == "shrink";
    let Some(Counterexample {
        index,
        flaky,
        shrinking,
        ..
    }) = search.counterexample
    else {
        return match (search.header.interrupted, is_shrink) {
            (true, _) => say!(
                "Interrupted after {tried} (seed {seed}), with nothing found so far.",
                "입력 {tests}개(시드 {seed})를 시험하고 중단했습니다. 아직 반례는 없었습니다."
            ),
            (false, true) => say!(
                "The program passes this input, so there is nothing to shrink.",
                "프로그램이 이 입력을 통과하므로 줄일 것이 없습니다."
            ),
            (false, false) => say!(
                "No counterexample in {tried} (seed {seed}). That is evidence, not proof.",
                "입력 {tests}개(시드 {seed})에서 반례를 찾지 못했습니다. 맞다는 증명은 아닙니다."
            ),
        };
    };
    let found = if is_shrink {
        say!("Counterexample", "반례")
    } else {
        say!(
            "Counterexample at index {index} of seed {seed}",
            "시드 {seed}의 {index}번 입력에서 찾은 반례"
        )
    };
    let state = match shrinking {
        _ if flaky => either(
            " (flaky: the failure does not always repeat, so it was not shrunk)",
            " (불안정: 실패가 매번 재현되지는 않아 줄이지 않았습니다)",
        ),
        Shrinking::Finished => either(", shrunk", " (줄인 결과)"),
        Shrinking::Stopped => either(", shrunk in part", " (줄이다 멈춘 결과)"),
        Shrinking::Skipped => "",
    };
    format!("{found}{state}")
}

pub fn both_wrong(index: u64) -> String {
    say!(
        "Both programs gave the same wrong answer at index {index}. `banrye stress` on either one shows it.",
        "{index}번 입력에서는 두 프로그램이 똑같은 오답을 냈습니다. 둘 중 하나를 `banrye stress`로 돌리면 볼 수 있습니다."
    )
}
