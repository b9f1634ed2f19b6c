//! One failing input: what each program did with it, and then why.

use super::figures::{figures, section};
use super::page::{BAD, DOUBTFUL, FAINT, GOOD, PLAIN, Page, STRONG, verdict_cell};
use crate::model::{Evidence, Explainer, Figure, Location, RunReport, Verdict};
use crate::report::wording;
use crate::text::{clip, either, say};

const MAX_INPUT_LINES: usize = 21;
const MAX_OUTPUT_LINES: usize = 9;

const MAX_COMPILER_LINES: usize = 30;
const MAX_SOURCE_CHARACTERS: usize = 160;
/// A case shares the screen with a summary, so larger figures are not drawn.
const MAX_ROWS_DRAWN_FOR_A_CASE: usize = 8;

/// Where the input came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Case,
    Search,
}

/// The input, the answer and the runs. They are known before the explanation is.
pub fn facts(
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
            verdict_line(page, explainer, run, evidence);
            page.quote("  ", &run.stderr, None, MAX_COMPILER_LINES);
        }
        return;
    }
    page.gap();
    page.quote("", &evidence.input, evidence.input_lines, MAX_INPUT_LINES);
    page.gap();
    if let Some(expected) = evidence
        .expected
        .as_ref()
        .filter(|expected| !expected.is_empty())
    {
        answer(
            page,
            either("Expected", "정답"),
            expected,
            evidence.expected_lines,
        );
    }
    if let Some(source) = &evidence.expected_from {
        page.put(PLAIN, "  ")
            .line(FAINT, &wording::expected_from(source));
    }
    for run in &evidence.runs {
        verdict_line(page, explainer, run, evidence);
        output(page, run, evidence, occasion);
    }
    if !evidence.validated {
        page.line(DOUBTFUL, &wording::unvalidated());
    }
}

/// Hints, how the answer is reached, the mistake's name, and the faulty lines.
pub fn explanation(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    evidence: &Evidence,
    occasion: Occasion,
) {
    let explanation = wording::explanation(explainer, evidence);
    let has_two = evidence.runs.len() > 1;
    for run in &evidence.runs {
        for hint in &run.hints {
            page.put(PLAIN, "  ");
            if has_two {
                page.put(STRONG, &run.program).put(PLAIN, ": ");
            }
            page.labelled(either("Hint", "힌트"), hint);
        }
    }
    if let (Some(mut solution), Some(_)) = (explanation.solution, evidence.diagnosed()) {
        if !is_worth_drawing(&solution.figures, occasion) {
            solution.figures.clear();
        }
        page.gap();
        section(page, &solution);
    }
    let mut diagnosis = explanation.diagnosis;
    for run in &evidence.runs {
        let diagnosis = diagnosis.take_if(|_| run.verdict == Some(Verdict::Wa));
        if diagnosis.is_none() && run.locations.is_empty() && run.fails_when.is_none() {
            continue;
        }
        page.gap();
        if has_two {
            page.put(STRONG, &run.program).line(PLAIN, ":");
        }
        if let Some(condition) = &run.fails_when {
            page.line(STRONG, &wording::fails_when(condition));
        }
        if let Some(diagnosis) = diagnosis {
            section(page, &diagnosis);
            page.gap();
        }
        locations(page, &run.program, &run.locations);
    }
}

/// Each faulty line, with its neighbours and figures. Terminals and editors can follow `PATH:LINE:`.
pub fn locations(page: &mut Page, path: &str, locations: &[Location]) {
    for (place, location) in locations.iter().enumerate() {
        if place > 0 {
            page.gap();
        }
        page.labelled(&format!("{path}:{}", location.line), &location.message);
        if !location.change.is_empty() {
            change(page, &location.change);
            continue;
        }
        let width = location
            .source
            .last()
            .map_or(0, |last| last.line.to_string().len());
        for source in &location.source {
            let (style, mark) = if source.line == location.line {
                (BAD, '>')
            } else {
                (FAINT, ' ')
            };
            let text = clip(&source.text.replace('\t', "    "), MAX_SOURCE_CHARACTERS);
            page.put(style, &format!("  {mark} {:width$} | ", source.line))
                .line(PLAIN, &text);
        }
        if !location.figures.is_empty() {
            page.gap();
            figures(page, &location.figures);
        }
    }
}

fn change(page: &mut Page, lines: &[String]) {
    for line in lines {
        let style = if line.starts_with('+') { GOOD } else { BAD };
        page.line(style, &line.replace('\t', "    "));
    }
}

/// A lone figure only repeats the input.
fn is_worth_drawing(figures: &[Figure], occasion: Occasion) -> bool {
    figures.len() > 1
        && (occasion == Occasion::Search || figures[0].cells.len() <= MAX_ROWS_DRAWN_FOR_A_CASE)
}

fn verdict_line(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    run: &RunReport,
    evidence: &Evidence,
) {
    let verdict = wording::shown_verdict(run, evidence);
    let (style, letters) = verdict_cell(verdict);
    page.put(STRONG, &run.program).put(PLAIN, ": ");
    if verdict.is_some() {
        page.put(style, &letters).put(PLAIN, " ");
    }
    page.line(PLAIN, &wording::outcome(explainer, run, evidence));
}

fn output(page: &mut Page, run: &RunReport, evidence: &Evidence, occasion: Occasion) {
    let is_plain_to_see =
        occasion == Occasion::Search && run.output.lines().count() == 1 && run.output.len() < 80;
    match (&run.dialogue, &run.diff) {
        (Some(dialogue), _) => {
            page.put(PLAIN, "  ")
                .line(FAINT, &format!("{}:", wording::dialogue_title()));
            // Its middle has been left out already.
            page.quote("    ", dialogue, None, dialogue.lines().count());
        }
        (None, Some(diff)) if !is_plain_to_see => {
            difference(page, diff, evidence.expected.is_some())
        }
        _ if run.output.is_empty() => {}
        _ => answer(
            page.put(PLAIN, "  "),
            either("Printed", "출력"),
            &run.output,
            run.output_lines,
        ),
    }
    if !run.stderr.is_empty() && run.verdict != Some(Verdict::Ac) {
        page.line(FAINT, either("  Standard error:", "  표준 오류:"));
        page.quote_ends("    ", &run.stderr, MAX_OUTPUT_LINES, "…");
    }
}

fn difference(page: &mut Page, diff: &str, has_expected: bool) {
    let standard = if has_expected {
        either("expected", "정답")
    } else {
        either("the first program's", "첫 프로그램의 출력")
    };
    page.line(
        FAINT,
        &say!(
            "  Diff (- {standard}, + printed):",
            "  차이 (- {standard}, + 출력):"
        ),
    );
    for line in diff.lines() {
        let style = match line.chars().next() {
            Some('-') => GOOD,
            Some('+') => BAD,
            _ => PLAIN,
        };
        page.put(PLAIN, "  ")
            .line(style, &line.replace('\t', "    "));
    }
}

fn answer(page: &mut Page, label: &str, text: &str, all_lines: Option<usize>) {
    page.put(STRONG, label).put(PLAIN, ": ");
    let is_one_line = text.lines().count() == 1;
    if !is_one_line {
        page.end_line();
    }
    page.quote(
        if is_one_line { "" } else { "    " },
        text,
        all_lines,
        MAX_OUTPUT_LINES,
    );
}
