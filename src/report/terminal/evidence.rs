//! One failing input: what each program did with it, and why.

use super::figures::section;
use super::page::{BAD, FAINT, GOOD, PLAIN, Page, STRONG, verdict_cell};
use crate::model::{Evidence, Explainer, Figure, RunReport, Verdict};
use crate::report::wording;
use crate::text::{either, say};

const MAX_INPUT_LINES: usize = 21;
const MAX_OUTPUT_LINES: usize = 9;
const MAX_COMPILER_LINES: usize = 30;

/// A case shares the screen with a summary, so larger figures are not drawn.
const MAX_ROWS_DRAWN_FOR_A_CASE: usize = 8;

/// Where the input came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Case,
    Search,
}

pub fn evidence(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    evidence: &Evidence,
    occasion: Occasion,
) {
    if evidence.has(Verdict::Ce) {
        for run in evidence
            .runs
            .iter()
            .filter(|run| run.verdict == Some(Verdict::Ce))
        {
            self::run(page, explainer, run, evidence, occasion);
        }
        return;
    }
    page.gap();
    page.quote("", &evidence.input, MAX_INPUT_LINES, |_| PLAIN);
    page.gap();
    if let Some(expected) = &evidence.expected {
        answer(page, either("Expected", "정답"), expected);
    }
    for one in &evidence.runs {
        run(page, explainer, one, evidence, occasion);
    }
    page.gap();
    let explanation = wording::explanation(explainer, evidence);
    if let (Some(mut solution), Some(_)) = (explanation.solution, evidence.diagnosed()) {
        if !is_worth_drawing(&solution.figures, occasion) {
            solution.figures.clear();
        }
        section(page, &solution);
    }
    if let Some(diagnosis) = explanation.diagnosis {
        page.gap();
        if let (Some(run), 2..) = (evidence.diagnosed(), evidence.runs.len()) {
            page.put(STRONG, &run.program).line(PLAIN, ":");
        }
        section(page, &diagnosis);
    }
}

/// A lone figure only repeats the input.
fn is_worth_drawing(figures: &[Figure], occasion: Occasion) -> bool {
    figures.len() > 1
        && (occasion == Occasion::Search || figures[0].cells.len() <= MAX_ROWS_DRAWN_FOR_A_CASE)
}

fn run(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    run: &RunReport,
    evidence: &Evidence,
    occasion: Occasion,
) {
    let (style, letters) = verdict_cell(run.verdict);
    page.put(STRONG, &run.program).put(PLAIN, ": ");
    if run.verdict.is_some() {
        page.put(style, &letters).put(PLAIN, " ");
    }
    page.line(PLAIN, &wording::outcome(explainer, run, evidence));
    if run.verdict == Some(Verdict::Ce) {
        page.quote("  ", &run.stderr, MAX_COMPILER_LINES, |_| PLAIN);
    } else {
        let is_plain_to_see = occasion == Occasion::Search
            && run.output.lines().count() == 1
            && run.output.len() < 80;
        match run.diff.as_ref().filter(|_| !is_plain_to_see) {
            Some(diff) => {
                let standard = if evidence.expected.is_some() {
                    say!("expected", "정답")
                } else {
                    say!("the first program's", "첫 프로그램의 출력")
                };
                page.line(
                    FAINT,
                    &say!(
                        "  Diff (- {standard}, + printed):",
                        "  차이 (- {standard}, + 출력):"
                    ),
                );
                page.quote("  ", diff, usize::MAX / 2, |line| {
                    if line.starts_with('-') {
                        GOOD
                    } else if line.starts_with('+') {
                        BAD
                    } else {
                        PLAIN
                    }
                });
            }
            None if run.output.is_empty() => {}
            None => answer(
                page.put(PLAIN, "  "),
                either("Printed", "출력"),
                &run.output,
            ),
        }
        if !run.stderr.is_empty() && run.verdict != Some(Verdict::Ac) {
            page.line(FAINT, either("  Standard error:", "  표준 오류:"));
            page.quote("    ", &run.stderr, MAX_OUTPUT_LINES, |_| PLAIN);
        }
    }
    run.hints
        .iter()
        .for_each(|hint| page.put(PLAIN, "  ").labelled(either("Hint", "힌트"), hint));
}

fn answer(page: &mut Page, label: &str, text: &str) {
    page.put(STRONG, label).put(PLAIN, ": ");
    let is_one_line = text.lines().count() == 1;
    if !is_one_line {
        page.end_line();
    }
    page.quote(
        if is_one_line { "" } else { "    " },
        text,
        MAX_OUTPUT_LINES,
        |_| PLAIN,
    );
}
