//! The result of `test` for one program: its first failure at once, and the rest at the end.

use std::collections::HashMap;

use super::evidence::{Occasion, explanation, facts};
use super::page::{DOUBTFUL, PLAIN, Page, STRONG, verdict_cell};
use super::row::{ALIGNMENTS, cells, titles};
use crate::model::{CaseResult, Explainer, Failure, ProgramReport, Verdict, group_of};
use crate::report::wording;
use crate::text::{clip, either, say};

const MAX_GROUPS: usize = 20;

pub fn first_failure(page: &mut Page, explainer: Option<&dyn Explainer>, failure: &Failure) {
    case(page, explainer, either("First failure", "첫 실패"), failure);
}

/// `shown` names the case that [`first_failure`] has printed.
pub fn rest(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    program: &ProgramReport,
    shown: Option<&str>,
) {
    let is_shown = |failure: &Failure| Some(failure.case.as_str()) == shown;
    let mut failures = Vec::from_iter(program.failures.iter().take(1));
    // Another verdict's case is added only if there is something to say about it.
    failures.extend(program.failures.iter().skip(1).filter(|failure| {
        is_shown(failure) || wording::cause(explainer, &failure.evidence).is_some()
    }));
    failures.sort_by_key(|failure| !is_shown(failure));
    for failure in failures {
        let verdict = failure.evidence.runs.first().and_then(|run| run.verdict);
        if let Some(verdict) = verdict
            && !is_shown(failure)
            && (verdict != Verdict::Ce || shown.is_none())
        {
            case(
                page,
                explainer,
                &say!("Smallest {verdict} case", "가장 작은 {verdict} 케이스"),
                failure,
            );
        }
        explanation(page, explainer, &failure.evidence, Occasion::Case);
        if let Some(shrunk) = &failure.shrunk {
            page.gap();
            page.line(STRONG, &wording::shrunk_title());
            facts(page, explainer, shrunk, Occasion::Search);
        }
    }
    if program.verdict != Some(Verdict::Ce) && !program.cases.is_empty() {
        page.gap();
        groups(page, &program.cases);
        page.gap();
        summary(page, program);
    }
}

fn case(page: &mut Page, explainer: Option<&dyn Explainer>, title: &str, failure: &Failure) {
    if !failure.evidence.has(Verdict::Ce) {
        page.gap();
        page.labelled(title, &failure.case);
        if let Some(reason) = &failure.reason {
            page.quote("", &wording::reason(reason), None, 3);
        }
    }
    facts(page, explainer, &failure.evidence, Occasion::Case);
}

fn summary(page: &mut Page, program: &ProgramReport) {
    for note in wording::general_hints(program)
        .cloned()
        .chain(wording::notes(program))
    {
        page.put(DOUBTFUL, either("Note", "참고"))
            .put(PLAIN, ": ")
            .line(PLAIN, &note);
    }
    let (style, letters) = verdict_cell(program.verdict);
    let meaning = program
        .verdict
        .map_or(say!("no verdict", "판정 없음"), Verdict::meaning);
    let (passed, all) = (program.passed(), program.total());
    page.put(STRONG, &program.program)
        .put(PLAIN, ": ")
        .put(style, &format!("{letters} {meaning}"));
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
        let group = group_of(&case.name);
        let name = group.unwrap_or(either("cases", "케이스"));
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
        either("group", "그룹"),
        either("first failure", "첫 실패"),
    )];
    for (name, cases) in &groups {
        let failing = cases.iter().find(|case| case.verdict != Verdict::Ac);
        let note = failing
            .map(|case| wording::with_detail(case.name.clone(), case.detail.as_deref()))
            .unwrap_or_default();
        rows.push(cells(
            name,
            Some(failing.map_or(Verdict::Ac, |case| case.verdict)),
            cases,
            cases.len(),
            clip(&note, 100),
        ));
    }
    page.table(ALIGNMENTS, &rows);
}
