//! The words for the results of `test`.

use super::evidence::{cause, with_detail};
use crate::model::{
    CaseResult, Explainer, Failure, Group, ProgramReport, RunReport, Skip, UncheckedCase, Verdict,
};
use crate::report::test_report::TestReport;
use crate::text::{clip, counted, either, say};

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

pub fn unchecked(
    UncheckedCase {
        name,
        verdict,
        skipped,
    }: &UncheckedCase,
) -> String {
    if let Some(cause) = skipped.map(Skip::cause) {
        return say!(
            "{name} does not count, since {cause}",
            "{name}: 채점에 넣지 않았습니다({cause})"
        );
    }
    match verdict {
        Some(_) => say!(
            "it fails {name}, which does not count, since that input is not validated. If it is valid, delete `unvalidated` from its case.toml",
            "{name}에서 틀리지만, 검증되지 않은 입력이라 채점에 넣지 않았습니다. 올바른 입력이라면 그 케이스의 case.toml에서 `unvalidated` 줄을 지우세요"
        ),
        None => say!(
            "it ran on {name}, which does not count, since there is no answer to compare with",
            "{name}에서 실행은 되었지만, 비교할 정답이 없어 채점에 넣지 않았습니다"
        ),
    }
}

pub fn column_titles() -> [&'static str; 4] {
    either(
        ["verdict", "passed", "CPU", "memory"],
        ["결과", "통과", "CPU", "메모리"],
    )
}

/// The most CPU time and memory that any of the cases took, in ms and KB.
pub fn peak_usage<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> (f64, u64) {
    cases.into_iter().fold((0f64, 0), |(cpu, memory), case| {
        (cpu.max(case.cpu_ms), memory.max(case.memory_kb))
    })
}

/// The cells under the last three [`column_titles`]. They are empty if nothing ran.
pub fn figures(cases: &[&CaseResult], total: usize) -> [String; 3] {
    if cases.iter().all(|case| case.verdict == Verdict::Ce) {
        return Default::default();
    }
    let passed = cases.iter().filter(|case| case.verdict == Verdict::Ac);
    let [cpu, memory] = usage(cases.iter().copied());
    [format!("{}/{total}", passed.count()), cpu, memory]
}

/// As in "3/5". It is empty if nothing ran.
pub fn score(group: &Group, program: &ProgramReport) -> String {
    if program.cases.iter().all(|case| case.verdict == Verdict::Ce) {
        return String::new();
    }
    let (passed, all) = group.score(program);
    format!("{passed}/{all}")
}

pub fn usage<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> [String; 2] {
    let (cpu_ms, memory_kb) = peak_usage(cases);
    [
        format!("{cpu_ms:.1} ms"),
        format!("{:.1} MB", memory_kb as f64 / 1024.0),
    ]
}

/// One line on what went wrong with a program.
pub fn summary(explainer: Option<&dyn Explainer>, program: &ProgramReport) -> String {
    let run = program
        .failures
        .first()
        .and_then(|failure| Some((failure, failure.evidence.runs.first()?)));
    let summary = match (run, &program.error) {
        (Some((_, run)), _) if run.verdict == Some(Verdict::Ce) => first_error(run),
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
    clip(summary.lines().next().unwrap_or_default(), 100)
}

/// The compiler's first error, by preference one in the user's own file.
fn first_error(run: &RunReport) -> String {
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

pub fn interrupted() -> String {
    say!(
        "Interrupted: this report is incomplete.",
        "중단되어 일부 결과만 담겨 있습니다."
    )
}
