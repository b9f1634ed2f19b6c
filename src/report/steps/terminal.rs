//! The steps as text: a line for each, with long loops folded.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::report::{StepsReport, count_of_steps, quoted};
use super::values::{assignment, brief, stored};
use crate::explain::steps::{Change, Fold, Trace, changes, folds};
use crate::report::terminal::{self, BAD, DOUBTFUL, FAINT, GOOD, PLAIN, Page, STRONG};
use crate::text::{clip, counted, either, excerpt, lines_if_cut, plain_line, say};

const MAX_CODE_CHARACTERS: usize = 72;
/// Effects start in one column, unless the code is wider than this.
const MAX_ALIGNED_WIDTH: usize = 52;
const MAX_EFFECT_CHARACTERS: usize = 200;
const MAX_LEVELS_DRAWN: usize = 8;
const MAX_QUOTED_LINES: usize = 12;
const MAX_QUOTED_BYTES: usize = 16 << 10;

/// A step, or a line that stands for several.
struct Row {
    line: Option<u32>,
    level: usize,
    code: String,
    effect: String,
    is_wrong: bool,
}

pub fn text(report: &StepsReport, is_folded: bool) -> Page {
    let mut page = Page::default();
    page.line(STRONG, &report.title());
    quote(&mut page, either("Input", "입력"), report.input);
    page.gap();
    let folds = match is_folded {
        true => folds(report.trace, report.mismatch_step()),
        false => Vec::new(),
    };
    put_rows(&mut page, &rows(report, &folds));
    page.gap();
    quote(&mut page, either("Printed", "출력"), report.output);
    if let Some(expected) = report.expected {
        quote(&mut page, either("Expected", "정답"), expected);
    }
    match (report.mismatch_sentence(), report.mismatch_line()) {
        (Some(sentence), Some(line)) => {
            page.labelled(&format!("{}:{line}", report.program), &sentence)
        }
        (Some(sentence), None) => page.line(PLAIN, &sentence),
        (None, _) => {}
    }
    if let Some(failure) = report.failure_sentence() {
        page.line(BAD, &failure);
        terminal::locations(&mut page, report.program, &report.locations);
    }
    for note in report.notes() {
        page.line(DOUBTFUL, &note);
    }
    if !folds.is_empty() {
        page.line(
            FAINT,
            either(
                "--all prints the folded steps too, and --html FILE writes a page that steps through them.",
                "접힌 단계까지 보려면 --all을, 한 단계씩 넘겨 보는 페이지를 만들려면 --html FILE을 주세요.",
            ),
        );
    }
    page
}

fn quote(page: &mut Page, label: &str, bytes: &[u8]) {
    let text = excerpt(bytes, MAX_QUOTED_BYTES).replace("\r\n", "\n");
    page.put(STRONG, label).put(PLAIN, ": ");
    match text.lines().count() {
        0 => page.line(FAINT, either("(nothing)", "(없음)")),
        1 => page.quote("", &text, None, 1),
        _ => {
            page.end_line();
            page.quote(
                "    ",
                &text,
                lines_if_cut(bytes, MAX_QUOTED_BYTES),
                MAX_QUOTED_LINES,
            );
        }
    }
}

fn rows(report: &StepsReport, folds: &[Fold]) -> Vec<Row> {
    let trace = report.trace;
    let source = Vec::from_iter(report.source.lines().map(|it| it.replace('\t', "    ")));
    let code = |line: u32| source.get(line as usize - 1).map_or("", |it| it.trim_end());
    let indent = |line| code(line).len() - code(line).trim_start_matches(' ').len();
    let margin = trace
        .steps
        .iter()
        .map(|it| indent(it.line))
        .min()
        .unwrap_or(0);
    let (mut rows, mut index, mut folds) = (Vec::new(), 0, folds.iter().peekable());
    while let Some(step) = trace.steps.get(index) {
        let row = |line, code, effect| Row {
            line,
            level: trace.calls[step.call].level,
            code,
            effect,
            is_wrong: line.is_some() && report.mismatch_step() == Some(index),
        };
        let aside = |text, effect| {
            row(
                None,
                format!("{:1$}… {text}", "", indent(step.line) - margin),
                effect,
            )
        };
        if let Some(fold) = folds.next_if(|it| it.steps.start == index) {
            rows.push(aside(
                fold_title(trace, fold),
                fold_effect(trace, &fold.steps),
            ));
            index = fold.steps.end;
            continue;
        }
        if step.skipped > 0 {
            let steps = count_of_steps(step.skipped);
            rows.push(aside(
                say!("about {steps} not recorded", "약 {steps}는 기록하지 않음"),
                String::new(),
            ));
        }
        let shown = clip(&code(step.line)[margin..], MAX_CODE_CHARACTERS);
        rows.push(row(Some(step.line), shown, step_effect(trace, index)));
        index += 1;
    }
    rows
}

fn fold_title(trace: &Trace, fold: &Fold) -> String {
    let steps = &trace.steps[fold.steps.clone()];
    let skipped: usize = steps.iter().map(|it| it.skipped).sum();
    let count = count_of_steps(steps.len() + skipped);
    match fold.iterations {
        Some(count) => either(
            counted(count as u64, "more iteration"),
            format!("{count}번 더 반복"),
        ),
        None if skipped > 0 => say!("about {count} folded", "약 {count} 접음"),
        None => say!("{count} folded", "{count} 접음"),
    }
}

/// What the steps have changed in all, if they begin and end in one call.
fn fold_effect(trace: &Trace, steps: &Range<usize>) -> String {
    let (before, last) = (&trace.steps[steps.start - 1], &trace.steps[steps.end - 1]);
    let mut parts = Vec::new();
    if before.call == last.call {
        parts = assignments(trace, &changes(&before.variables, &last.variables));
    }
    parts.extend(printing(
        &trace.output[before.output_written..last.output_written],
    ));
    parts.join(", ")
}

fn step_effect(trace: &Trace, index: usize) -> String {
    let step = &trace.steps[index];
    let mut parts = assignments(trace, &step.changed);
    if let Some(function) = trace.started(index) {
        parts = vec![format!("{function}({})", parts.join(", "))];
    }
    parts.extend(stored(trace, step));
    parts.extend(printing(trace.printed(index)));
    let returned = step.returned.map(|it| brief(&trace.values[it]));
    parts.extend(returned.map(|value| say!("returns {value}", "{value} 반환")));
    parts.join(", ")
}

fn assignments(trace: &Trace, changes: &[Change]) -> Vec<String> {
    let mut parts = Vec::from_iter(changes.iter().map(|it| assignment(trace, it)));
    // The end of a long line is cut off.
    parts.sort_by_key(|it| it.len() > MAX_ALIGNED_WIDTH);
    parts
}

fn printing(bytes: &[u8]) -> Option<String> {
    (!bytes.is_empty()).then(|| say!("prints {}", "{} 출력", quoted(bytes)))
}

fn put_rows(page: &mut Page, rows: &[Row]) {
    let bars = |row: &Row| "│ ".repeat(row.level.min(MAX_LEVELS_DRAWN));
    let width = |row: &Row| bars(row).width() + plain_line(&row.code).width();
    let aligned = rows.iter().filter(|it| !it.effect.is_empty()).map(width);
    let column = aligned.max().unwrap_or(0).min(MAX_ALIGNED_WIDTH);
    let last_line = rows.iter().filter_map(|it| it.line).max().unwrap_or(0);
    let digits = last_line.to_string().len();
    for row in rows {
        let number = row.line.map(|it| it.to_string()).unwrap_or_default();
        let (mark, style) = if row.is_wrong {
            (">", BAD)
        } else {
            (" ", GOOD)
        };
        page.put(if row.is_wrong { BAD } else { PLAIN }, mark)
            .put(FAINT, &format!(" {number:>digits$}  {}", bars(row)))
            .put(if row.line.is_some() { PLAIN } else { FAINT }, &row.code);
        if !row.effect.is_empty() {
            page.put(PLAIN, &" ".repeat(column.saturating_sub(width(row)) + 2))
                .put(FAINT, "→ ")
                .put(style, &clip(&row.effect, MAX_EFFECT_CHARACTERS));
        }
        page.end_line();
    }
}
