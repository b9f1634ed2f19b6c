//! Turns the stream of events into progress, standard output and report files.

use std::sync::{Mutex, PoisonError};

use super::files::ReportFiles;
use super::progress::Progress;
use super::steps::TraceOffer;
use super::terminal::TextStream;
use super::test_report::{TestReport, Totals};
use super::whole::{Report, Results};
use super::{json, stdout, wording};
use crate::model::{Error, ErrorKind, Event, Explainer, Listener, Result};
use crate::text::say;

const MAX_BAD_CASES_WARNED: usize = 20;

/// The listener of a command that judges programs.
pub struct Reporter<'a> {
    progress: &'a Progress,
    explainer: Option<&'a dyn Explainer>,
    as_json: bool,
    files: ReportFiles,
    pub trace_offer: Option<TraceOffer>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    text: TextStream,
    test: Option<TestReport>,
    totals: Totals,
    /// The first failure to write a report.
    error: Option<Error>,
}

impl<'a> Reporter<'a> {
    pub fn new(
        progress: &'a Progress,
        explainer: Option<&'a dyn Explainer>,
        as_json: bool,
        files: ReportFiles,
    ) -> Self {
        Self {
            progress,
            explainer,
            as_json,
            files,
            trace_offer: None,
            state: Mutex::default(),
        }
    }

    /// Fails if a report could not be written.
    pub fn finish(self) -> Result<Totals> {
        let state = self
            .state
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        state.error.map_or(Ok(state.totals), Err)
    }

    fn handle(&self, state: &mut State, event: Event<'_>) -> Result<()> {
        match (event, &mut state.test) {
            (Event::TestBegan(header, programs, groups), test) => {
                *test = Some(TestReport::new(header.clone(), programs, groups)?)
            }
            (Event::ProgramJudged(program), Some(test)) => test.add(program)?,
            (
                Event::TestEnded {
                    bad_cases,
                    interrupted,
                },
                Some(test),
            ) => {
                test.end(bad_cases, interrupted);
                state.totals = test.totals;
            }
            (Event::SearchEnded { report, .. }, _) => {
                state.totals.failed = report.counterexample.iter().count();
                state.totals.error = report.header.interrupted.then_some(ErrorKind::Interrupted);
            }
            _ => {}
        }
        let results = match (event, &state.test) {
            (Event::TestEnded { .. }, Some(test)) => Some(Results::Test(test)),
            (Event::SearchEnded { report, .. }, _) => Some(Results::Search(report)),
            _ => None,
        };
        let trace_offer = self.trace_offer.as_ref();
        let report = results.map(|results| Report {
            results,
            explainer: self.explainer,
            trace_offer,
            saved: match event {
                Event::SearchEnded { saved, .. } => saved,
                _ => None,
            },
        });
        let printed = if self.as_json {
            warn_beside_json(event, self.progress);
            report.map_or(Ok(()), |report| {
                stdout::print_data(|out| json::write(out, report))
            })
        } else {
            self.print(
                &state
                    .text
                    .text(event, self.explainer, state.test.as_ref(), trace_offer),
            )
        };
        printed.and(report.map_or(Ok(()), |report| self.files.write(report)))
    }

    fn print(&self, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.progress
            .suspend(|| stdout::print(|out| out.write_all(text.as_bytes())))
    }
}

/// A program that reads the JSON may not know these members, so a person is told too.
fn warn_beside_json(event: Event<'_>, progress: &Progress) {
    let mut warnings = Vec::new();
    match event {
        Event::TestEnded { bad_cases, .. } => {
            for bad in bad_cases.iter().take(MAX_BAD_CASES_WARNED) {
                warnings.push(say!(
                    "bad case {}: {}",
                    "잘못된 케이스 {}: {}",
                    bad.name,
                    bad.message
                ));
            }
        }
        Event::ProgramJudged(report) => {
            for case in &report.unchecked {
                warnings.push(format!("{}: {}", report.program, wording::unchecked(case)));
            }
        }
        _ => {}
    }
    for warning in warnings {
        progress.notify(Event::Warning(&warning));
    }
}

impl Listener for Reporter<'_> {
    fn notify(&self, event: Event<'_>) {
        self.progress.notify(event);
        if event == Event::Judged {
            return;
        }
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = self.handle(&mut state, event) {
            state.error.get_or_insert(error);
        }
    }
}
