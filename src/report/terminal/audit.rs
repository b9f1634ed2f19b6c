//! The result of `audit` on a problem folder.

use super::page::{BAD, Cell, DOUBTFUL, GOOD, PLAIN, Page, STRONG, verdict_cell};
use crate::model::Verdict;
use crate::submissions::AuditedSolution;
use crate::text::{either, say};

const MAX_CASES_NAMED: usize = 5;

pub fn audit(solutions: &[AuditedSolution], cases: usize) -> Page {
    let mut page = Page::default();
    if !solutions.is_empty() {
        let mut rows = vec![Page::titles(either(
            ["solution", "stated", "got", "", "caught by"],
            ["풀이", "예상", "결과", "", "잡아낸 케이스"],
        ))];
        rows.extend(solutions.iter().map(row));
        page.table("<<<<<", &rows);
    }
    page.gap();
    for solution in solutions {
        if let Some(note) = note(solution) {
            page.labelled(&solution.program, &note);
        }
    }
    page.gap();
    let all = solutions.len();
    let missed = solutions
        .iter()
        .filter(|solution| solution.as_stated == Some(false))
        .count();
    page.line(
        if missed == 0 { STRONG } else { BAD },
        &say!(
            "Cases: {cases}. Solutions: {all}, of which {missed} did not get the stated verdict.",
            "케이스 {cases}개, 풀이 {all}개. 그중 {missed}개가 예상과 다른 결과를 받았습니다."
        ),
    );
    page
}

fn row(solution: &AuditedSolution) -> Vec<Cell> {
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
        (PLAIN, solution.program.clone()),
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
    } else if solution.survives() {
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
