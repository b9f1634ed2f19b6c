//! The result of `test`: one program in detail, or a table of several.

use std::collections::HashMap;
use std::io;

use super::evidence::{Occasion, evidence};
use super::page::{Cell, DOUBTFUL, FAINT, PLAIN, Page, STRONG, verdict_cell};
use crate::model::{CaseResult, Explainer, ProgramReport, Verdict};
use crate::report::test_report::TestReport;
use crate::report::wording;
use crate::text::{either, say};

const MAX_GROUPS: usize = 20;
const MAX_BAD_CASES: usize = 20;

pub fn write(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    report: &TestReport,
) -> io::Result<()> {
    if report.programs().len() == 1 {
        report
            .programs()
            .try_for_each(|program| program.map(|program| alone(page, explainer, &program)))?;
    } else {
        table(page, explainer, report)?;
    }
    if !report.bad_cases.is_empty() {
        let count = report.bad_cases.len();
        page.gap();
        page.line(
            DOUBTFUL,
            &say!(
                "Bad cases, by which no program was judged: {count}",
                "잘못되어 채점에서 뺀 케이스: {count}개"
            ),
        );
        let lines: Vec<_> = report
            .bad_cases
            .iter()
            .map(|bad| format!("{}: {}", bad.name, bad.message))
            .collect();
        page.quote("  ", &lines.join("\n"), MAX_BAD_CASES, |_| PLAIN);
    }
    if report.header.interrupted {
        page.line(
            DOUBTFUL,
            &say!(
                "Interrupted: not every program was judged.",
                "중단되어 채점하지 못한 프로그램이 있습니다."
            ),
        );
    }
    Ok(())
}

fn alone(page: &mut Page, explainer: Option<&dyn Explainer>, program: &ProgramReport) {
    let Some(verdict) = program.verdict else {
        return;
    };
    if verdict == Verdict::Ce {
        return program
            .failures
            .iter()
            .for_each(|failure| evidence(page, explainer, &failure.evidence, Occasion::Case));
    }
    groups(page, &program.cases);
    // A later wrong answer is shown too, if that is where the mistake has a name.
    let named = program.failures.iter().skip(1).filter(|failure| {
        wording::explanation(explainer, &failure.evidence)
            .mistake
            .is_some()
    });
    for (failure, verdict) in program
        .failures
        .first()
        .into_iter()
        .chain(named)
        .zip([verdict, Verdict::Wa])
    {
        page.gap();
        page.put(
            STRONG,
            &say!("Smallest {verdict} case: ", "가장 작은 {verdict} 케이스: "),
        )
        .line(PLAIN, &failure.case);
        failure
            .reason
            .iter()
            .for_each(|reason| page.quote("", &wording::reason(reason), 3, |_| FAINT));
        evidence(page, explainer, &failure.evidence, Occasion::Case);
    }
    let (style, letters) = verdict_cell(program.verdict);
    let (passed, all) = (program.passed(), program.cases.len());
    page.gap();
    page.put(STRONG, &program.program)
        .put(PLAIN, ": ")
        .put(style, &format!("{letters} {}", verdict.meaning()));
    page.line(
        PLAIN,
        &say!(
            " ({passed} of {all} cases passed)",
            " ({all}개 중 {passed}개 통과)"
        ),
    );
}

/// A line for each group. Where there are too many, failing groups come first and the rest share a line.
fn groups(page: &mut Page, cases: &[CaseResult]) {
    let mut groups: Vec<(String, Vec<&CaseResult>)> = Vec::new();
    let mut places = HashMap::new();
    for case in cases {
        let name = case.name.split_once('/').map_or(".", |(group, _)| group);
        let place = *places.entry(name).or_insert(groups.len());
        if place == groups.len() {
            groups.push((name.to_owned(), Vec::new()));
        }
        groups[place].1.push(case);
    }
    if groups.len() > MAX_GROUPS {
        groups.sort_by_key(|(_, cases)| cases.iter().all(|case| case.verdict == Verdict::Ac));
        let rest = groups.split_off(MAX_GROUPS - 1);
        groups.push((
            say!("{} more", "그 밖의 {}개", rest.len()),
            rest.into_iter().flat_map(|(_, cases)| cases).collect(),
        ));
    }
    let mut rows = vec![titles(
        either("group", "묶음"),
        either("first failure", "첫 실패"),
    )];
    for (name, cases) in &groups {
        let failing = cases.iter().find(|case| case.verdict != Verdict::Ac);
        let note = failing
            .map(|case| wording::with_detail(case.name.clone(), case.detail.as_deref()))
            .unwrap_or_default();
        rows.push(row(
            name,
            Some(failing.map_or(Verdict::Ac, |case| case.verdict)),
            cases,
            crate::text::clip(&note, 100),
        ));
    }
    page.table(ALIGNMENTS, &rows);
}

fn table(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    report: &TestReport,
) -> io::Result<()> {
    let mut rows = vec![titles(either("program", "프로그램"), either("why", "원인"))];
    let mut hints = Vec::new();
    for program in report.programs() {
        let program = program?;
        rows.push(row(
            &program.program,
            program.verdict,
            &Vec::from_iter(&program.cases),
            wording::gist(explainer, &program),
        ));
        hints.extend(
            program
                .hints
                .iter()
                .map(|hint| (program.program.clone(), hint.clone())),
        );
    }
    page.table(ALIGNMENTS, &rows);
    page.gap();
    hints
        .iter()
        .for_each(|(program, hint)| page.labelled(program, hint));
    page.gap();
    page.line(STRONG, &wording::totals(report));
    Ok(())
}

const ALIGNMENTS: &str = "<<>>><";

fn titles(first: &'static str, last: &'static str) -> Vec<Cell> {
    Page::titles(
        [first]
            .into_iter()
            .chain(wording::column_titles())
            .chain([last]),
    )
}

fn row(name: &str, verdict: Option<Verdict>, cases: &[&CaseResult], note: String) -> Vec<Cell> {
    let passed = cases
        .iter()
        .filter(|case| case.verdict == Verdict::Ac)
        .count();
    let [cpu, memory] = wording::usage(cases.iter().copied());
    let has_run = verdict.is_some_and(|verdict| verdict != Verdict::Ce);
    let figures = [format!("{passed}/{}", cases.len()), cpu, memory]
        .map(|figure| (PLAIN, if has_run { figure } else { String::new() }));
    [(PLAIN, name.to_owned()), verdict_cell(verdict)]
        .into_iter()
        .chain(figures)
        .chain([(PLAIN, note)])
        .collect()
}
