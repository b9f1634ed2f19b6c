//! After a failure: looking for a fix, and for the condition under which the program fails.
//!
//! It comes after the engine's work, so the counterexample is out already and no verdict can change.

use std::cell::OnceCell;
use std::sync::Arc;

use super::prepare::{Prepared, Preparer};
use super::source_lines::add_source_lines;
use crate::build::Program;
use crate::engine::{Suite, pool};
use crate::explain::fails_when::{Field, fails_when};
use crate::explain::fix::{self, Clock, Failure, MIN_STORED_INPUTS, Subject, Supply};
use crate::explain::unless_failed;
use crate::model::{
    Event, Evidence, GeneratorOptions, InputKind, Listener, Location, LocationKind, Result,
    RunReport, Stage, Test, Tests, Verdict,
};
use crate::problems::input_format::{Column, Values};

/// The layout is inferred from this many generated inputs, besides the samples.
const EXAMPLES: usize = 12;
const MAX_EXAMPLE_BYTES: usize = 1 << 10;
const MAX_LOCATIONS: usize = 3;

/// What the search for an explanation draws on.
pub struct Explainer<'a> {
    pub preparer: &'a Preparer<'a>,
    pub events: &'a dyn Listener,
    pub suite: &'a Suite<'a>,
    /// A search's own tests. Without them, the problem's usual ones are generated.
    pub tests: Option<&'a Tests<'a>>,
}

impl Explainer<'_> {
    /// `failing` has the smallest test first. It fails only when interrupted.
    pub fn explain(
        &self,
        prepared: &[Prepared],
        failing: Vec<Test>,
        evidence: &mut Evidence,
    ) -> Result<()> {
        let Preparer {
            problem,
            jobs,
            fix_time,
            may_explain_warm,
            builder,
            ..
        } = *self.preparer;
        let has_answers = problem.has_reference() || self.suite.len() >= MIN_STORED_INPUTS;
        let known = problem
            .explainer()
            .map(|words| words.explain(evidence))
            .unwrap_or_default();
        // Such a mistake has its name and its remedy already.
        if known.multiplies_time
            || fix_time.is_zero()
            || !has_answers
            || problem.interactor().is_some()
            || failing.is_empty()
        {
            return Ok(());
        }
        // Even `test` has its verdicts by now.
        builder.allow_warm(may_explain_warm);
        let failing = Vec::from_iter(failing.into_iter().map(Arc::new));
        // Generators are built only when the first input is needed.
        let (inputs, usual) = (OnceCell::new(), OnceCell::new());
        let make_usual = || {
            let options = GeneratorOptions::default();
            let made = problem.inputs(&options)?;
            problem.search_tests(inputs.get_or_init(|| made), &options)
        };
        let generate = |indices: &[u64]| {
            let make = || problem.has_reference().then(|| make_usual().ok()).flatten();
            let tests = self.tests.or_else(|| usual.get_or_init(make).as_ref());
            pool::map(jobs, indices, |&index| {
                tests.map_or(Ok(None), |tests| unless_failed(|| tests(index).map(Some)))
            })
        };
        let mut supply = Supply::new(
            &**problem,
            self.suite,
            &generate,
            jobs,
            may_explain_warm,
            Clock::start(fix_time),
        );
        // The name of a known mistake says more than a condition could.
        let needs_condition = known.mistake.is_none();
        for (prepared, run) in prepared.iter().zip(&mut evidence.runs) {
            if let (Some(program), Some(verdict)) = (prepared.program(), run.verdict)
                && !matches!(verdict, Verdict::Ac | Verdict::Ce)
            {
                self.events.notify(Event::Stage(Stage::Fixing, None));
                supply.clock = Clock::start(fix_time);
                unless_failed(|| self.add_fix(program, &failing, &supply, run))?;
                // Each run that breaks a limit would cost the whole limit.
                if needs_condition && matches!(verdict, Verdict::Wa | Verdict::Pe | Verdict::Re) {
                    supply.clock = Clock::start(fix_time);
                    run.fails_when =
                        unless_failed(|| self.condition(program, &failing[0], &supply))?;
                }
            }
        }
        Ok(())
    }

    fn add_fix(
        &self,
        program: &Program,
        failing: &[Arc<Test>],
        supply: &Supply<'_>,
        run: &mut RunReport,
    ) -> Result<()> {
        let failure = Failure {
            program,
            tests: failing.to_vec(),
            locations: &run.locations,
        };
        let (Some((fix, location)), Some(source)) =
            (fix::find(&failure, supply)?, program.source())
        else {
            return Ok(());
        };
        let mut own = vec![location];
        add_source_lines(&mut own, source.text);
        // A guess says nothing more once there is a fix.
        run.locations
            .retain(|other| other.kind != LocationKind::Warning);
        let is_proven_elsewhere = |other: &Location| {
            (other.kind == LocationKind::Memory || other.is_proven)
                && !fix.lines.contains(&other.line)
        };
        let place = usize::from(run.locations.first().is_some_and(is_proven_elsewhere));
        run.locations.splice(place..place, own);
        run.locations.truncate(MAX_LOCATIONS);
        run.fix = Some(fix);
        Ok(())
    }

    fn condition(
        &self,
        program: &Program,
        failing: &Test,
        supply: &Supply<'_>,
    ) -> Result<Option<String>> {
        let subject = Subject::new(program, supply);
        let Some(package) = self.preparer.problem.package() else {
            return fails_when(&subject, supply, failing, &|board| {
                let side = str::from_utf8(board).ok()?.lines().next()?.parse().ok()?;
                Some(vec![Field::Number("N".to_owned(), side)])
            });
        };
        let drawn = supply.generated(0..EXAMPLES, InputKind::Ordinary)?;
        let small = drawn
            .iter()
            .map(|test| &test.input[..])
            .filter(|input| input.len() <= MAX_EXAMPLE_BYTES);
        let layout = package.layout_of(&Vec::from_iter(small));
        // With no layout, a condition on the answer can still be found.
        fails_when(&subject, supply, failing, &|input| match &layout {
            Some(layout) => Some(
                layout
                    .columns(input)?
                    .into_iter()
                    .filter_map(field)
                    .collect(),
            ),
            None => Some(Vec::new()),
        })
    }
}

fn field(column: Column) -> Option<Field> {
    match column.values {
        Values::Integers(values) if column.is_repeated => Some(Field::List(column.name, values)),
        Values::Integers(values) => Some(Field::Number(column.name, *values.first()?)),
        Values::Words(_) => None,
    }
}
