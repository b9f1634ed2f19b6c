//! The sentences that terminals and pages share.

use super::test_report::TestReport;
use crate::model::{
    CaseResult, Counterexample, Evidence, Explainer, Explanation, Failure, Location, ProgramReport,
    RunReport, SearchReport, Shrinking, UncheckedCase, Verdict,
};
use crate::text::{clip, counted, either, say};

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

pub fn line_title(location: &Location) -> String {
    say!("Line {}", "{}번째 줄", location.line)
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
        "생성되거나 주어진 그대로인 다음 입력에서도 틀립니다:"
    )
}

pub fn shrunk_title() -> String {
    say!(
        "This smaller input fails in the same way:",
        "더 작은 다음 입력에서도 같은 방식으로 틀립니다:"
    )
}

/// The hints that belong to no one failure.
pub fn general_hints(program: &ProgramReport) -> impl Iterator<Item = &String> {
    let runs = || {
        program
            .failures
            .iter()
            .flat_map(|failure| &failure.evidence.runs)
    };
    program
        .hints
        .iter()
        .filter(move |hint| !runs().any(|run| run.hints.contains(hint)))
}

/// What was not run, and what does not count.
pub fn notes(program: &ProgramReport) -> Vec<String> {
    let mut notes: Vec<_> = program.unchecked.iter().map(unchecked).collect();
    let (count, cases) = (program.not_run, counted(program.not_run as u64, "case"));
    match program.verdict {
        _ if count == 0 => {}
        Some(Verdict::Ce) => {}
        _ if program.error.is_none()
            && program
                .failing_cases()
                .any(|case| case.verdict == Verdict::Tle) =>
        {
            notes.push(say!(
                "{cases} not run, since the program was given up after a timeout",
                "시간 초과가 나서 나머지 케이스 {count}개는 실행하지 않았습니다"
            ));
        }
        _ => notes.push(say!(
            "{cases} not run",
            "케이스 {count}개는 실행하지 않았습니다"
        )),
    }
    notes
}

pub fn unchecked(UncheckedCase { name, verdict }: &UncheckedCase) -> String {
    match verdict {
        Some(_) => say!(
            "it fails {name}, which does not count, since that input is not validated",
            "{name}에서 틀리지만, 검증되지 않은 입력이라 채점에 넣지 않았습니다"
        ),
        None => say!(
            "it ran on {name}, which does not count, since there is no answer to compare with",
            "{name}에서 실행은 되었지만, 비교할 정답이 없어 채점에 넣지 않았습니다"
        ),
    }
}

pub fn with_detail(summary: String, detail: Option<&str>) -> String {
    detail.map_or(summary.clone(), |detail| format!("{summary}: {detail}"))
}

/// The most CPU time and memory that any of the cases took, in ms and KB.
pub fn peak_usage<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> (f64, u64) {
    cases.into_iter().fold((0f64, 0), |(cpu, memory), case| {
        (cpu.max(case.cpu_ms), memory.max(case.memory_kb))
    })
}

pub fn usage<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> [String; 2] {
    let (cpu_ms, memory_kb) = peak_usage(cases);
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
    let run = program
        .failures
        .first()
        .and_then(|failure| Some((failure, failure.evidence.runs.first()?)));
    let gist = match (run, &program.error) {
        (Some((_, run)), _) if run.verdict == Some(Verdict::Ce) => first_complaint(run),
        (Some((Failure { case, evidence, .. }, run)), _) => cause(explainer, evidence)
            .unwrap_or_else(|| {
                with_detail(
                    say!("fails the case \"{case}\"", "\"{case}\" 케이스에서 틀림"),
                    run.detail.as_deref(),
                )
            }),
        (None, Some(error)) => error
            .message
            .strip_prefix(&format!("{}: ", program.program))
            .unwrap_or(&error.message)
            .to_owned(),
        (None, None) => String::new(),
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

/// The first line of a search's report.
pub fn headline(search: &SearchReport) -> String {
    if let Some(counterexample) = &search.counterexample {
        return found(search, counterexample);
    }
    let SearchReport {
        seed,
        tests,
        unanswered,
        ..
    } = *search;
    let tried = counted(tests, "input");
    if search.header.interrupted {
        return say!(
            "Interrupted after {tried} (seed {seed}), with nothing found so far.",
            "입력 {tests}개(시드 {seed})를 시험하고 중단했습니다. 아직 반례는 없었습니다."
        );
    }
    if search.header.command == "shrink" {
        return say!(
            "The program passes this input, so there is nothing to shrink.",
            "프로그램이 이 입력을 통과하므로 줄일 것이 없습니다."
        );
    }
    let mut text = say!(
        "No counterexample in {tried} (seed {seed}). That is evidence, not proof.",
        "입력 {tests}개(시드 {seed})에서 반례를 찾지 못했습니다. 맞다는 증명은 아닙니다."
    );
    if let Some(bytes) = search.largest_input {
        text += &say!(
            " The largest input had {bytes} bytes.",
            " 가장 큰 입력은 {bytes}바이트였습니다."
        );
    }
    if unanswered > 0 {
        text += &say!(
            " The reference was too slow for {unanswered} of them, so only crashes and limits were checked there.",
            " 그중 {unanswered}개는 기준 풀이가 너무 느려서 런타임 에러와 제한 초과만 확인했습니다."
        );
    }
    text
}

pub fn found(search: &SearchReport, counterexample: &Counterexample) -> String {
    let (seed, index, bytes) = (
        search.seed,
        counterexample.index,
        counterexample.evidence.input.len(),
    );
    let title = if search.header.command == "shrink" {
        say!("Counterexample", "반례")
    } else {
        say!(
            "Counterexample at index {index} of seed {seed}",
            "시드 {seed}의 {index}번 입력에서 찾은 반례"
        )
    };
    let state = match counterexample.shrinking {
        _ if counterexample.flaky => say!(
            " (flaky: the failure does not always repeat, so it was not shrunk)",
            " (불안정: 실패가 매번 재현되지는 않아 줄이지 않았습니다)"
        ),
        _ if counterexample.slow => say!(
            ": the program is too slow on this input of {bytes} bytes. A smaller one would only be closer to the limit, so it is left whole",
            ": 이 입력({bytes}바이트)에서 프로그램이 너무 느립니다. 줄여도 시간 제한에 가까워질 뿐이라 그대로 둡니다"
        ),
        Shrinking::Skipped => String::new(),
        _ if counterexample.unchanged => say!(
            "; no smaller one was found",
            " (더 작은 반례는 찾지 못했습니다)"
        ),
        Shrinking::Finished => say!(", shrunk", " (줄인 결과)"),
        Shrinking::Stopped => say!(", shrunk in part", " (줄이다 멈춘 결과)"),
    };
    title + &state
}

pub fn both_wrong(index: u64) -> String {
    say!(
        "Both programs gave the same wrong answer at index {index}. `banrye stress` on either one shows it.",
        "{index}번 입력에서는 두 프로그램이 똑같은 오답을 냈습니다. 둘 중 하나를 `banrye stress`로 돌리면 볼 수 있습니다."
    )
}
