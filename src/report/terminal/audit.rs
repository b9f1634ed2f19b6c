//! The result of `audit` on a problem folder.

use super::page::{BAD, Cell, DOUBTFUL, GOOD, PLAIN, Page, STRONG, verdict_cell};
use crate::model::Verdict;
use crate::report::labels::labels;
use crate::submissions::AuditedSolution;
use crate::text::{either, say};

const MAX_CASES_NAMED: usize = 5;

pub fn audit(solutions: &[AuditedSolution], cases: usize, failed_self_tests: &[String]) -> Page {
    let mut page = Page::default();
    let names = Vec::from_iter(solutions.iter().map(|solution| solution.program.clone()));
    let labels = labels(&names);
    if !solutions.is_empty() {
        let mut rows = vec![Page::titles(either(
            ["solution", "stated", "got", "", "caught by"],
            ["풀이", "예상", "결과", "", "잡아낸 케이스"],
        ))];
        rows.extend(
            solutions
                .iter()
                .map(|solution| row(&labels[&solution.program], solution)),
        );
        page.table("<<<<<", &rows);
    }
    page.gap();
    for solution in solutions {
        if let Some(note) = note(solution) {
            page.labelled(&labels[&solution.program], &note);
        }
    }
    for failure in failed_self_tests {
        page.line(BAD, failure);
    }
    page.gap();
    let all = solutions.len();
    let [missed, unjudged] = [Some(false), None].map(|state| {
        solutions
            .iter()
            .filter(|solution| solution.as_stated == state)
            .count()
    });
    let mut totals = say!(
        "Cases: {cases}. Solutions: {all}, of which {missed} did not get the stated verdict.",
        "케이스 {cases}개, 풀이 {all}개. 그중 {missed}개가 예상과 다른 결과를 받았습니다."
    );
    if unjudged > 0 {
        totals += &say!(
            " Not judged: {unjudged}.",
            " {unjudged}개는 채점하지 못했습니다."
        );
    }
    if let failed @ 1.. = failed_self_tests.len() {
        totals += &say!(
            " Failed tests of the validators and the checker: {failed}.",
            " 검증기와 체커의 테스트 {failed}개가 실패했습니다."
        );
    }
    page.line(
        if missed == 0 && failed_self_tests.is_empty() {
            STRONG
        } else {
            BAD
        },
        &totals,
    );
    page
}

fn row(label: &str, solution: &AuditedSolution) -> Vec<Cell> {
    let stated = match &solution.stated[..] {
        [] => "-".to_owned(),
        [_, _, _, _, _, ..] => say!("not AC", "오답"),
        verdicts => verdicts
            .iter()
            .map(Verdict::to_string)
            .collect::<Vec<_>>()
            .join("/"),
    };
    let state = match solution.as_stated {
        None => (DOUBTFUL, say!("not judged", "채점 못 함")),
        Some(true) => (GOOD, say!("ok", "정상")),
        Some(false) if solution.survives() => (BAD, say!("survives", "못 잡음")),
        Some(false) => (BAD, say!("differs", "예상과 다름")),
    };
    let mut cases: Vec<_> = solution
        .caught_by
        .iter()
        .take(MAX_CASES_NAMED)
        .cloned()
        .collect();
    if let more @ 1.. = solution.caught_by.len() - cases.len() {
        cases.push(say!("and {more} more", "외 {more}개"));
    }
    vec![
        (PLAIN, label.to_owned()),
        (PLAIN, stated),
        (PLAIN, verdict_cell(solution.verdict).1),
        state,
        (PLAIN, cases.join(", ")),
    ]
}

fn note(solution: &AuditedSolution) -> Option<String> {
    if let Some(case) = &solution.new_case {
        Some(say!(
            "the new case {case} catches it. Copy it among the problem's cases",
            "새 케이스 {case}에서 틀립니다. 문제의 케이스 폴더로 복사하세요"
        ))
    } else if let Some(count) = solution.inputs_passed {
        Some(say!(
            "no case catches it, and it passed {count} generated inputs too",
            "어느 케이스에서도 틀리지 않고, 새로 만든 입력 {count}개도 모두 통과했습니다"
        ))
    } else if solution.survives() && solution.error.is_none() {
        Some(say!(
            "no case catches it. `--search` looks for one",
            "어느 케이스에서도 틀리지 않습니다. `--search`로 케이스를 찾아볼 수 있습니다"
        ))
    } else if solution.needs_saved_cases() {
        Some(say!(
            "only saved counterexamples catch it. Copy one among the problem's cases",
            "저장된 반례에서만 틀립니다. 그중 하나를 문제의 케이스 폴더로 복사하세요"
        ))
    } else {
        None
    }
}
