//! One failing input, and its explanation.

use maud::{Markup, html};

use crate::model::{Evidence, Explainer, Figure, Location, RunReport, Section, Verdict};
use crate::report::wording;
use crate::text::{either, excerpt, plain, plain_line};

const MAX_BYTES_SHOWN: usize = 8 << 10;
/// A cell is coloured by its number of binary digits, up to this many.
const LAST_COLOUR: u32 = 12;

pub fn evidence(explainer: Option<&dyn Explainer>, evidence: &Evidence) -> Markup {
    let explanation = wording::explanation(explainer, evidence);
    let has_run = !evidence.has(Verdict::Ce);
    html! {
        @if has_run {
            div.panels {
                (panel(either("Input", "입력"), &evidence.input))
                @if let Some(expected) = &evidence.expected { (panel(either("Expected", "정답"), expected)) }
            }
        }
        @if let Some(source) = &evidence.expected_from { p.faint { (plain_line(&wording::expected_from(source))) } }
        @if !evidence.validated { p.hint { (wording::unvalidated()) } }
        @for one in &evidence.runs { (run(explainer, one, evidence)) }
        @if let Some(solution) = &explanation.solution { (section(solution)) }
        @if let Some(diagnosis) = &explanation.diagnosis { div.diagnosis { (section(diagnosis)) } }
        @for one in &evidence.runs { @for place in &one.locations { (location((evidence.runs.len() > 1).then_some(one), place)) } }
    }
}

fn run(explainer: Option<&dyn Explainer>, run: &RunReport, evidence: &Evidence) -> Markup {
    html! {
        p { (badge(wording::shown_verdict(run, evidence))) " " code { (plain_line(&run.program)) } " " (plain_line(&wording::outcome(explainer, run, evidence))) }
        div.panels {
            @if let Some(dialogue) = &run.dialogue { (panel(wording::dialogue_title(), dialogue)) }
            @if !run.output.is_empty() { (panel(either("Printed", "출력"), &run.output)) }
            @if let Some(diff) = &run.diff { (panel(either("Diff", "차이"), diff)) }
            @if !run.stderr.is_empty() { (panel(either("Messages", "메시지"), &run.stderr)) }
        }
        @if let Some(condition) = &run.fails_when { p { b { (plain_line(&wording::fails_when(condition))) } } }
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

/// `run` is given where it must be said whose line this is.
fn location(run: Option<&RunReport>, location: &Location) -> Markup {
    html! {
        div.diagnosis {
            h4 { @if let Some(run) = run { code { (plain_line(&run.program)) } " " } (wording::line_title(location)) }
            p { (prose(&location.message)) }
            pre.source {
                @for line in &location.change { span.faulty[line.starts_with('-')].added[line.starts_with('+')] { (plain(line)) "\n" } }
                @for source in location.source.iter().filter(|_| location.change.is_empty()) {
                    span.faulty[source.line == location.line] { small { (source.line) } (plain(&source.text)) "\n" }
                }
            }
            @if !location.figures.is_empty() { div.moves { @for one in &location.figures { (figure(one)) } } }
        }
    }
}

fn section(section: &Section) -> Markup {
    html! {
        h4 { (plain(&section.title)) }
        @for sentence in &section.sentences { p { (prose(sentence)) } }
        @if !section.figures.is_empty() { div.moves { @for one in &section.figures { (figure(one)) } } }
    }
}

fn figure(
    Figure {
        caption,
        cells,
        marked,
    }: &Figure,
) -> Markup {
    html! {
        figure style={ "--side:" (cells.len()) } {
            figcaption { (plain_line(caption)) }
            div.board {
                @for (row, values) in cells.iter().enumerate() {
                    @for (column, &value) in values.iter().enumerate() {
                        @match value.checked_ilog2() {
                            None => i {},
                            Some(colour) => i.{ "t" (colour.min(LAST_COLOUR)) }.merged[marked.contains(&(row, column))] { (value) },
                        }
                    }
                }
            }
        }
    }
}

pub fn badge(verdict: Option<Verdict>) -> Markup {
    html! {
        @match verdict {
            Some(verdict) => b.badge.(verdict) { (verdict) },
            None => b.badge { "?" },
        }
    }
}
