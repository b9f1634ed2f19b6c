//! Judging any number of programs by one suite.

use std::ffi::OsString;
use std::path::Path;

use super::explain::Explainer;
use super::prepare::{Prepared, Preparer};
use crate::cases::keep_input;
use crate::engine::{self, Suite, TestOptions, pool};
use crate::model::{
    ErrorKind, Event, Evidence, Failure, Header, Listener, ProgramReport, Result, Stage,
};

/// The conditions under which each program of a `test` run is judged.
pub struct Class<'a> {
    pub preparer: &'a Preparer<'a>,
    pub suite: &'a Suite<'a>,
    pub options: TestOptions<'a>,

    /// Where an input is kept if the judge fails on it.
    pub save_folder: &'a Path,
    pub events: &'a dyn Listener,
}

impl Class<'_> {
    /// Every program gets a report, even after an interrupt.
    pub fn judge(&self, header: &Header, programs: &[OsString]) {
        let names: Vec<_> = programs
            .iter()
            .map(|program| program.display().to_string())
            .collect();
        self.events
            .notify(Event::TestBegan(header, &names, &self.suite.groups()));
        let (jobs, mut number, mut interrupted) = (self.preparer.jobs, 0, false);
        // A few are compiled side by side, and then each has the workers to itself.
        for batch in programs.chunks(jobs) {
            self.events.notify(Event::Stage(Stage::Preparing, None));
            let prepare = || pool::map(jobs, batch, |program| Ok(self.preparer.prepare(program)));
            let (prepared, ()) =
                pool::join(jobs, prepare, || self.suite.load_first(self.options.first));
            for prepared in prepared.expect("each error is kept with its program") {
                let program = &names[number];
                number += 1;
                let stage = Stage::Testing {
                    program,
                    number,
                    of: names.len(),
                };
                self.events
                    .notify(Event::Stage(stage, Some(self.suite.len() as u64)));
                let report = self.report(program, prepared);
                interrupted |= report
                    .error
                    .as_ref()
                    .is_some_and(|error| error.kind == ErrorKind::Interrupted);
                self.events.notify(Event::ProgramJudged(&report));
            }
        }
        let bad_cases = &self.suite.bad_cases();
        self.events.notify(Event::TestEnded {
            bad_cases,
            interrupted,
        });
    }

    fn report(&self, name: &str, prepared: Result<Prepared>) -> ProgramReport {
        let prepared = match prepared {
            Ok(prepared) => [prepared],
            Err(error) => return ProgramReport::unjudged(name, error),
        };
        let mut report = self.preparer.in_session(&prepared, self.events, |session| {
            engine::test(session, self.suite, self.options)
        });
        if report.error.is_none() && !self.preparer.fix_time.is_zero() {
            report.error = self.explain(&prepared, &mut report.failures).err();
        }
        report.error = report
            .error
            .map(|error| keep_input(error, self.save_folder));
        report
    }

    /// One fix must cure every failure, so only the first is explained.
    fn explain(&self, prepared: &[Prepared], failures: &mut [Failure]) -> Result<()> {
        let shrunk = failures.first().and_then(|first| first.shrunk.as_ref());
        let whole =
            shrunk.filter(|shrunk| shrunk.input_lines.is_none() && shrunk.expected_lines.is_none());
        let cases = failures
            .iter()
            .flat_map(|failure| self.suite.test_named(&failure.case));
        let failing = whole.map(Evidence::test).into_iter().chain(cases).collect();
        let explainer = Explainer {
            preparer: self.preparer,
            events: self.events,
            suite: self.suite,
            tests: None,
        };
        failures.first_mut().map_or(Ok(()), |first| {
            explainer.explain(prepared, failing, &mut first.evidence)
        })
    }
}
