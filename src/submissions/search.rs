//! Searching for an input on which some programs fail, from building them to the report.

use std::ffi::OsString;
use std::path::Path;

use super::explain::Explainer;
use super::prepare::{Prepared, Preparer};
use crate::cases::written_from;
use crate::engine::{self, SearchOptions, SearchOutcome, SearchRange, Suite, pool};
use crate::model::{
    Event, GeneratorOptions, Header, Inputs, Listener, Result, SearchReport, Stage, Test, Tests,
};

/// One search, for `stress`, `diff`, `shrink` or `audit`.
pub struct Search<'a> {
    pub preparer: &'a Preparer<'a>,
    pub events: &'a dyn Listener,
    pub command: &'a str,
    pub programs: &'a [OsString],
    pub generator_options: GeneratorOptions,
}

impl Search<'_> {
    /// Builds the programs while `other` builds those of the problem.
    pub fn begin<T>(&self, other: impl FnOnce() -> Result<T>) -> Result<(Vec<Prepared>, T)> {
        let (preparer, programs) = (self.preparer, self.programs);
        self.events.notify(Event::SearchBegan(&self.empty_report()));
        self.events.notify(Event::Stage(Stage::Preparing, None));
        let (other, prepared) = pool::join(preparer.jobs, other, || {
            pool::map(preparer.jobs, programs, |program| preparer.prepare(program))
        });
        Ok((prepared?, other?))
    }

    /// Finds the first of the generated inputs that fails.
    pub fn generate(
        &self,
        prepared: &[Prepared],
        inputs: &Inputs<'_>,
        mut range: SearchRange,
        shrink: bool,
    ) -> Result<SearchReport> {
        let problem = self.preparer.problem;
        let tests = problem.search_tests(inputs, &self.generator_options)?;
        let cases = problem.search_cases(&self.generator_options);
        if !problem.has_input() {
            range.end = 1;
        }
        let inputs = Some(inputs);
        let outcome = self.preparer.in_session(prepared, self.events, |session| {
            engine::search(
                session,
                &tests,
                &cases,
                range,
                &SearchOptions { inputs, shrink },
            )
        });
        // Inputs of one kind or size are too narrow to vouch for a fix.
        let GeneratorOptions {
            generator, size, ..
        } = &self.generator_options;
        let usual = (generator.is_none() && size.is_none()).then_some(&tests);
        let mut outcome = outcome?;
        let found = outcome
            .counterexample
            .as_ref()
            .filter(|found| found.case.is_none() && !self.preparer.fix_time.is_zero());
        let as_found = found.and_then(|found| tests(found.index).ok());
        self.explain(prepared, as_found, usual, &mut outcome)?;
        Ok(self.report(outcome))
    }

    /// Shrinks a given test, with the help of `inputs` if there are any.
    pub fn shrink(
        &self,
        prepared: &[Prepared],
        test: &Test,
        inputs: Option<&Inputs<'_>>,
    ) -> Result<SearchReport> {
        let shrink = true;
        let outcome = self.preparer.in_session(prepared, self.events, |session| {
            engine::examine(session, test, &SearchOptions { inputs, shrink })
        });
        let mut outcome = outcome?;
        self.explain(prepared, Some(test.clone()), None, &mut outcome)?;
        Ok(self.report(outcome))
    }

    fn explain(
        &self,
        prepared: &[Prepared],
        as_found: Option<Test>,
        tests: Option<&Tests<'_>>,
        outcome: &mut SearchOutcome,
    ) -> Result<()> {
        let is_wanted = !outcome.interrupted && !self.preparer.fix_time.is_zero();
        let Some(found) = outcome
            .counterexample
            .as_mut()
            .filter(|found| is_wanted && !found.flaky && !found.slow)
        else {
            return Ok(());
        };
        let explainer = Explainer {
            preparer: self.preparer,
            events: self.events,
            suite: &Suite::new(self.preparer.problem.suite())?,
            tests,
        };
        let mut smallest = found.evidence.test();
        // A crash is shrunk without answers, but the reference may manage what is left of the input.
        if smallest.expected.is_none() && !found.unchanged && self.preparer.problem.has_reference()
        {
            let solved = self
                .preparer
                .problem
                .solved_candidate(smallest.input.clone());
            smallest.expected = solved.ok().flatten().and_then(|test| test.expected);
        }
        let failing = Vec::from_iter([smallest].into_iter().chain(as_found));
        outcome.interrupted = explainer
            .explain(prepared, failing, &mut found.evidence)
            .is_err();
        Ok(())
    }

    fn empty_report(&self) -> SearchReport {
        let header = Header::new(self.command, self.preparer.problem.name());
        let names = self.programs.iter().map(|name| name.display().to_string());
        SearchReport::new(header, self.generator_options.seed, names.collect())
    }

    fn report(&self, outcome: SearchOutcome) -> SearchReport {
        let mut report = self.empty_report();
        outcome.add_to(&mut report);
        report.coverage.no_reference =
            self.programs.len() == 1 && !self.preparer.problem.has_reference();
        if report.counterexample.is_some() {
            let identity = self.preparer.problem.identity();
            report.header.identity = Some(written_from(identity, Path::new(".")));
        }
        report
    }
}
