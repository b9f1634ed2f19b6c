//! Turns the stream of events into progress, standard output and report files.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::files::ReportFiles;
use super::progress::Progress;
use super::test_report::{TestReport, Totals};
use super::whole::{Report, Results};
use super::{json, stdout, terminal};
use crate::model::{Error, ErrorKind, Event, Explainer, Listener, Result};
use crate::text::say;

const MAX_BAD_CASES_WARNED: usize = 20;

/// The listener of a command that judges programs.
pub struct Reporter<'a> {
    progress: &'a Progress,
    explainer: Option<&'a dyn Explainer>,
    as_json: bool,
    files: ReportFiles,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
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
            (Event::TestBegan(header), test) => *test = Some(TestReport::new(header.clone())?),
            (Event::ProgramJudged(program), Some(test)) => test.add(program)?,
            (
                Event::TestEnded {
                    bad_cases,
                    interrupted,
                },
                Some(test),
            ) => {
                for bad in bad_cases
                    .iter()
                    .take(MAX_BAD_CASES_WARNED)
                    .filter(|_| self.as_json)
                {
                    terminal::warn(&say!(
                        "bad case {}: {}",
                        "잘못된 케이스 {}: {}",
                        bad.name,
                        bad.message
                    ));
                }
                test.end(bad_cases, interrupted);
                state.totals = test.totals;
                self.deliver(Results::Test(test), None)?;
            }
            (Event::SearchEnded { report, saved }, _) => {
                state.totals.failed = report.counterexample.iter().count();
                state.totals.error = report.header.interrupted.then_some(ErrorKind::Interrupted);
                self.deliver(Results::Search(report), saved)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn deliver(&self, results: Results<'_>, saved: Option<&Path>) -> Result<()> {
        let report = Report {
            results,
            explainer: self.explainer,
        };
        let printed = if self.as_json {
            stdout::print_data(|out| json::write(out, report))
        } else {
            stdout::print(|out| terminal::write(out, report, saved))
        };
        printed.and(self.files.write(report))
    }
}

impl Listener for Reporter<'_> {
    fn notify(&self, event: Event<'_>) {
        self.progress.notify(event);
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = self.handle(&mut state, event) {
            state.error.get_or_insert(error);
        }
    }
}
