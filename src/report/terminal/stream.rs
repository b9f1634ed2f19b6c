//! Writes each result as text as soon as its event arrives.

use super::page::{DOUBTFUL, Page};
use super::{class, program, search};
use crate::model::{BadCase, Event, Explainer, SearchReport};
use crate::report::steps::TraceOffer;
use crate::report::test_report::TestReport;
use crate::report::wording;
use crate::text::say;

const MAX_BAD_CASES: usize = 20;

/// What has been printed so far, as far as later text depends on it.
#[derive(Default)]
pub struct TextStream {
    page: Page,
    /// The table, if there are several programs.
    class: Option<class::Table>,
    /// The name of the case that was shown as the first failure.
    first_failure: Option<String>,
    search: Option<SearchReport>,
    has_shown_counterexample: bool,
}

impl TextStream {
    /// The text that this event adds. `test` already has the event in it.
    pub fn text(
        &mut self,
        event: Event<'_>,
        explainer: Option<&dyn Explainer>,
        test: Option<&TestReport>,
        offer: Option<&TraceOffer>,
    ) -> String {
        let page = &mut self.page;
        match (event, test, &mut self.class) {
            (Event::TestBegan(_, programs, _), Some(test), class) if programs.len() != 1 => {
                let labels = programs.iter().map(|name| test.label(name));
                *class = Some(class::Table::begin(page, labels, test.group_columns()));
            }
            (Event::FirstFailure(failure), _, None) => {
                program::first_failure(page, explainer, failure);
                self.first_failure = Some(failure.case.clone());
            }
            (Event::ProgramJudged(report), _, None) => {
                program::rest(page, explainer, report, self.first_failure.as_deref());
                trace_command(page, offer.and_then(|it| it.after_test(report)));
            }
            (Event::ProgramJudged(report), Some(test), Some(class)) => {
                class.row(page, explainer, test.label(&report.program), report)
            }
            (
                Event::TestEnded {
                    bad_cases,
                    interrupted,
                },
                Some(test),
                class,
            ) => {
                if let Some(class) = class {
                    class.end(page, test);
                }
                test_ending(page, bad_cases, interrupted);
            }
            (Event::SearchBegan(report), ..) => self.search = Some(report.clone()),
            (Event::CounterexampleFound(found), ..) => {
                if let Some(report) = &self.search {
                    search::counterexample(page, explainer, report, found);
                    self.has_shown_counterexample = true;
                }
            }
            // The search starts again, so what was shown no longer stands.
            (Event::WentCold(_), ..) => self.has_shown_counterexample = false,
            (Event::SearchEnded { report, saved }, ..) => {
                if let Some(found) = report
                    .counterexample
                    .as_ref()
                    .filter(|_| !self.has_shown_counterexample)
                {
                    search::counterexample(page, explainer, report, found);
                }
                search::ending(page, explainer, report, saved);
                trace_command(page, offer.and_then(|it| it.after_search(report, saved)));
            }
            _ => {}
        }
        page.take()
    }
}

fn trace_command(page: &mut Page, command: Option<String>) {
    if let Some(command) = command {
        page.labelled(TraceOffer::label(), &command);
    }
}

fn test_ending(page: &mut Page, bad_cases: &[BadCase], interrupted: bool) {
    if !bad_cases.is_empty() {
        let count = bad_cases.len();
        page.gap();
        page.line(
            DOUBTFUL,
            &say!(
                "Bad cases, by which no program was judged: {count}",
                "문제가 있어 채점에서 뺀 케이스: {count}개"
            ),
        );
        let lines: Vec<_> = bad_cases
            .iter()
            .map(|bad| format!("{}: {}", bad.name, bad.message))
            .collect();
        page.quote("  ", &lines.join("\n"), None, MAX_BAD_CASES);
    }
    if interrupted {
        page.line(DOUBTFUL, &wording::interrupted());
    }
}
