//! One HTML file that needs no network and runs no script.

mod evidence;

use evidence::badge;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::steps::TraceOffer;
use super::test_report::TestReport;
use super::whole::{Report, Results};
use super::wording;
use crate::model::{CaseResult, Explainer, ProgramReport, SearchReport, Verdict};
use crate::text::{either, plain, plain_line, say};

/// By this a report of ours is known, and may be written over.
pub const MARK: &str = r#"<meta name="generator" content="banrye">"#;

pub fn write(out: &mut dyn Write, report: Report<'_>) -> io::Result<()> {
    let (header, explainer) = (report.header(), report.explainer);
    let title = plain_line(&format!("banrye {} · {}", header.command, header.problem));
    let head = html! {
        meta charset="utf-8";
        (PreEscaped(MARK))
        meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) }
        style { (PreEscaped(include_str!("style.css"))) }
    };
    // The body is written in pieces, since a class may be larger than memory should hold.
    write!(
        out,
        "{}<html lang=\"{}\"><head>{}</head><body>",
        DOCTYPE.0,
        either("en", "ko"),
        head.0
    )?;
    put(
        out,
        html! { h1 { (title) } @if header.interrupted { p.hint { (wording::interrupted()) } } },
    )?;
    let (offer, saved) = (report.trace_offer, report.saved);
    match report.results {
        Results::Test(report) => test(out, explainer, report, offer)?,
        Results::Search(report) => {
            let command = offer.and_then(|it| it.after_search(report, saved));
            put(out, search(explainer, report, command))?
        }
    }
    writeln!(out, "</body></html>")
}

fn put(out: &mut dyn Write, markup: Markup) -> io::Result<()> {
    writeln!(out, "{}", markup.0)
}

fn search(
    explainer: Option<&dyn Explainer>,
    report: &SearchReport,
    command: Option<String>,
) -> Markup {
    html! {
        p { @for subject in &report.subjects { code { (plain_line(subject)) } " " } }
        section {
            h2 { (wording::headline(report)) }
            @if let Some(found) = &report.counterexample {
                (evidence::evidence(explainer, &found.evidence))
                @if let Some(original) = &found.original { h3 { (wording::original_title()) } (evidence::evidence(explainer, original)) }
            }
            @for (label, line) in wording::peaks(report) { p { b { (plain_line(&label)) } ": " (plain_line(&line)) } }
            @if let Some(index) = report.both_wrong_at { p.hint { (wording::both_wrong(index)) } }
            @if let Some(replay) = &report.replay { h4 { (either("Replay", "재현")) } pre { (plain_line(replay)) } }
            (trace_command(command))
        }
    }
}

fn test(
    out: &mut dyn Write,
    explainer: Option<&dyn Explainer>,
    report: &TestReport,
    offer: Option<&TraceOffer>,
) -> io::Result<()> {
    let titles = [either("program", "프로그램")]
        .into_iter()
        .chain(wording::column_titles())
        .chain(
            report
                .group_columns()
                .iter()
                .map(|group| group.name.as_str()),
        )
        .chain([either("cases", "케이스")]);
    write!(
        out,
        "<div class=\"scroll\"><table>{}",
        html! { tr { @for title in titles { th { (plain_line(title)) } } } }.0
    )?;
    for (place, program) in report.programs().enumerate() {
        let program = program?;
        put(out, summary_row(explainer, place, report, &program))?;
    }
    write!(out, "</table></div>")?;
    put(
        out,
        html! {
            p { (wording::totals(report)) }
            @for bad in &report.bad_cases { p.hint { (either("Bad case", "잘못된 케이스")) " " code { (plain_line(&bad.name)) } ": " (plain(&bad.message)) } }
        },
    )?;
    report
        .programs()
        .enumerate()
        .try_for_each(|(place, program)| put(out, details(explainer, place, &program?, offer)))
}

fn summary_row(
    explainer: Option<&dyn Explainer>,
    place: usize,
    report: &TestReport,
    program: &ProgramReport,
) -> Markup {
    let runs = program
        .cases
        .chunk_by(|left, right| left.verdict == right.verdict);
    html! {
        tr {
            td.name { a href={ "#p" (place) } { (plain_line(report.label(&program.program))) } }
            td { (badge(program.verdict)) }
            @for figure in wording::figures(&Vec::from_iter(&program.cases), program.total()) { td.number { (figure) } }
            @for group in report.group_columns() { td.number { (wording::score(group, program)) } }
            td.wide {
                div.strip { @for run in runs { i.(run[0].verdict) style={ "flex:" (run.len()) } title={ (run[0].verdict) " " (plain_line(&run[0].name)) } {} } }
                small { (plain_line(&wording::summary(explainer, program))) }
            }
        }
    }
}

fn details(
    explainer: Option<&dyn Explainer>,
    place: usize,
    program: &ProgramReport,
    offer: Option<&TraceOffer>,
) -> Markup {
    let [verdict, _, cpu, memory] = wording::column_titles();
    html! {
        section id={ "p" (place) } {
            h2 { (badge(program.verdict)) " " (plain_line(&program.program)) }
            @if let Some(error) = &program.error { pre { (plain(&error.message)) } }
            @for failure in &program.failures {
                @if !failure.evidence.has(Verdict::Ce) {
                    h3 { (plain_line(&failure.case)) }
                    @if let Some(reason) = &failure.reason { p.faint { (plain(&wording::reason(reason))) } }
                }
                (evidence::evidence(explainer, &failure.evidence))
                @if let Some(shrunk) = &failure.shrunk { h3 { (wording::shrunk_title()) } (evidence::evidence(explainer, shrunk)) }
            }
            @for hint in wording::general_hints(program) { p.hint { (plain(hint)) } }
            @for note in wording::notes(program) { p.hint { (plain(&note)) } }
            @if program.verdict != Some(Verdict::Ce) && !program.cases.is_empty() {
                details {
                    summary { (say!("All cases: {} of {} passed", "모든 케이스: {}/{} 통과", program.passed(), program.total())) }
                    div.scroll { table {
                        tr { th { (either("case", "케이스")) } th { (verdict) } th { (cpu) } th { (memory) } th {} }
                        @for case in &program.cases { (case_row(case)) }
                    } }
                }
            }
            (trace_command(offer.and_then(|it| it.after_test(program))))
        }
    }
}

fn trace_command(command: Option<String>) -> Markup {
    html! { @if let Some(command) = command { h4 { (TraceOffer::label()) } pre { (plain_line(&command)) } } }
}

fn case_row(case: &CaseResult) -> Markup {
    html! {
        tr {
            td.name { (plain_line(&case.name)) }
            td { (badge(Some(case.verdict))) }
            @for figure in wording::usage([case]) { td.number { (figure) } }
            td { (plain_line(case.detail.as_deref().unwrap_or_default())) }
        }
    }
}
