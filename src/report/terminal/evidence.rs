//! One failing input: what each program did with it, and why.

use super::boards;
use super::page::{BAD, FAINT, GOOD, PLAIN, Page, STRONG, verdict_cell};
use crate::model::{Evidence, RunReport, Verdict, Walkthrough};
use crate::report::wording;
use crate::text::{either, say};

/// The largest board fits.
const MAX_INPUT_LINES: usize = 21;
const MAX_OUTPUT_LINES: usize = 9;
const MAX_COMPILER_LINES: usize = 30;

/// A case shares the screen with a summary, so the moves of a larger board are named but not drawn.
const MAX_SIDE_DRAWN_FOR_A_CASE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Case,
    Find,
}

pub fn evidence(page: &mut Page, evidence: &Evidence, occasion: Occasion) {
    if evidence.has(Verdict::Ce) {
        for run in evidence
            .runs
            .iter()
            .filter(|run| run.verdict == Some(Verdict::Ce))
        {
            self::run(page, run, evidence, occasion);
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
        run(page, one, evidence, occasion);
    }
    page.gap();
    match &evidence.walkthrough {
        Some(_) if evidence.diagnosed().is_none() => {}
        Some(walkthrough) if is_worth_drawing(walkthrough, occasion) => {
            boards::walkthrough(page, walkthrough)
        }
        Some(walkthrough) => page.line(STRONG, &wording::route(walkthrough)),
        None => {}
    }
    if let Some((title, sentences)) = wording::findings(&evidence.findings) {
        page.gap();
        if let (Some(run), 2..) = (evidence.diagnosed(), evidence.runs.len()) {
            page.put(STRONG, &run.program).line(PLAIN, ":");
        }
        page.line(STRONG, &title);
        sentences
            .iter()
            .for_each(|sentence| page.put(PLAIN, "  ").line(PLAIN, sentence));
    }
}

fn is_worth_drawing(walkthrough: &Walkthrough, occasion: Occasion) -> bool {
    !walkthrough.steps.is_empty()
        && (occasion == Occasion::Find || walkthrough.start.len() <= MAX_SIDE_DRAWN_FOR_A_CASE)
}

fn run(page: &mut Page, run: &RunReport, evidence: &Evidence, occasion: Occasion) {
    let (style, letters) = verdict_cell(run.verdict);
    page.put(STRONG, &run.program).put(PLAIN, ": ");
    if run.verdict.is_some() {
        page.put(style, &letters).put(PLAIN, " ");
    }
    page.line(PLAIN, &wording::outcome(run, evidence));
    if run.verdict == Some(Verdict::Ce) {
        page.quote("  ", &run.stderr, MAX_COMPILER_LINES, |_| PLAIN);
    } else {
        let is_plain_to_see =
            occasion == Occasion::Find && run.output.lines().count() == 1 && run.output.len() < 80;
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
