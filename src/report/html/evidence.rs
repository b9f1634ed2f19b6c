//! One failing input, with its board in the game's colours.

use maud::{Markup, html};

use super::badge;
use crate::model::{Evidence, Grid, RunReport, Verdict, Walkthrough};
use crate::report::wording;
use crate::text::{either, excerpt, plain, plain_line};

const MAX_BYTES_SHOWN: usize = 8 << 10;
/// Tiles above 2048 share one colour.
const LAST_COLOUR: u32 = 12;

pub fn evidence(evidence: &Evidence) -> Markup {
    let has_run = !evidence.has(Verdict::Ce);
    html! {
        @if has_run {
            div.panels {
                (panel(either("Input", "입력"), &evidence.input))
                @if let Some(expected) = &evidence.expected { (panel(either("Expected", "정답"), expected)) }
            }
        }
        @for one in &evidence.runs { (run(one, evidence)) }
        @if let Some(moves) = &evidence.walkthrough { (walkthrough(moves)) }
        @if let Some((title, sentences)) = wording::findings(&evidence.findings) {
            div.diagnosis { h4 { (plain(&title)) } @for sentence in sentences { p { (prose(&sentence)) } } }
        }
    }
}

fn run(run: &RunReport, evidence: &Evidence) -> Markup {
    html! {
        p { (badge(run.verdict)) " " code { (plain_line(&run.program)) } " " (plain_line(&wording::outcome(run, evidence))) }
        div.panels {
            @if !run.output.is_empty() { (panel(either("Printed", "출력"), &run.output)) }
            @if let Some(diff) = &run.diff { (panel(either("Diff", "차이"), diff)) }
            @if !run.stderr.is_empty() { (panel(either("Messages", "메시지"), &run.stderr)) }
        }
        @for hint in &run.hints { p.hint { (plain(hint)) } }
    }
}

fn panel(title: &str, text: &str) -> Markup {
    // A browser drops the first line end in a `pre`, which must not be the text's own.
    html! { div { h4 { (title) } pre { "\n" (plain(&excerpt(text.as_bytes(), MAX_BYTES_SHOWN))) } } }
}

/// What stands between backticks is set as code.
fn prose(sentence: &str) -> Markup {
    html! { @for (place, piece) in plain(sentence).split('`').enumerate() { @if place % 2 == 1 { code { (piece) } } @else { (piece) } } }
}

fn walkthrough(walkthrough: &Walkthrough) -> Markup {
    html! {
        h4 { (wording::route(walkthrough)) }
        div.moves {
            (board(either("start", "처음"), &walkthrough.start, &[]))
            @for (number, step) in (1..).zip(&walkthrough.steps) {
                (board(&format!("{number}. {}", wording::direction(step.direction)), &step.board, &step.merged))
            }
        }
    }
}

fn board(caption: &str, grid: &Grid, merged: &[(usize, usize)]) -> Markup {
    html! {
        figure style={ "--side:" (grid.len()) } {
            figcaption { (caption) }
            div.board {
                @for (row, values) in grid.iter().enumerate() {
                    @for (column, &value) in values.iter().enumerate() {
                        @match value.checked_ilog2() {
                            None => i {},
                            Some(colour) => i.{ "t" (colour.min(LAST_COLOUR)) }.merged[merged.contains(&(row, column))] { (value) },
                        }
                    }
                }
            }
        }
    }
}
