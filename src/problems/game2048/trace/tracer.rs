//! Builds and runs the traced copy of a program that gave a wrong answer.

use std::cell::Cell;
use std::time::Duration;

use super::analysis::{self, WrongAnswer};
use super::session::Runner;
use super::snapshot::Snapshot;
use super::tile_outline::TileOutline;
use super::wording;
use crate::build::{Program, Variant};
use crate::explain::Locator;
use crate::instrument::{End, Events, Instrumented, Plan, Recording, Request, Tracing};
use crate::model::{Ending, Error, FailedRun, Limits, Location, Result, Verdict};
use crate::problems::game2048::board::{Board, tile_value};
use crate::problems::game2048::{fast, parse};
use crate::syntax::{Language, Outline, Syntax};

/// Tracing is bounded by counts. These only stop a copy that loops on a board of the tracer's own.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory_mb: 1024,
    output_mb: 48,
};

/// Locates a wrong move, search or answer in a solution to 2048.
pub struct BoardTracer {
    /// How many moves the problem allows.
    pub moves: usize,
}

impl Locator for BoardTracer {
    fn locate(&self, program: &Program, failure: &FailedRun<'_>) -> Result<Vec<Location>> {
        let source = program.source().filter(|_| failure.verdict == Verdict::Wa);
        let syntax = source.and_then(|it| Syntax::parse(Language::named(it.language)?, it.text));
        let outline = syntax.as_ref().and_then(Outline::of);
        let board = parse::parse_one(&String::from_utf8_lossy(&failure.test.input));
        let (Some(outline), Ok(board)) = (outline, board) else {
            return Ok(Vec::new());
        };
        let plan = Plan {
            tracing: Some(Tracing::MostlyCollections),
            base: Variant {
                limits: Some(LIMITS),
                ..Variant::default()
            },
            ..Plan::default()
        };
        let Some(copy) = Instrumented::build(program, &outline, &plan)? else {
            return Ok(Vec::new());
        };
        let wrong = WrongAnswer {
            input: Snapshot::of(&board),
            right: tile_value(fast::best_tile(&board, self.moves)),
            output: String::from_utf8_lossy(&failure.run.stdout)
                .trim()
                .to_owned(),
        };
        let runner = TracedCopy {
            copy,
            failure,
            error: Cell::new(None),
        };
        let finding = analysis::locate(&TileOutline::of(&outline), &runner, self.moves, &wrong);
        match runner.error.take() {
            Some(error) => Err(error),
            None => Ok(finding.as_ref().map_or_else(Vec::new, wording::locations)),
        }
    }
}

/// The traced copy, and the run that it must repeat.
struct TracedCopy<'a> {
    copy: Instrumented<'a>,
    failure: &'a FailedRun<'a>,
    /// After an error, such as an interruption, nothing more is run.
    error: Cell<Option<Error>>,
}

impl Runner for TracedCopy<'_> {
    fn run(&self, board: &Board, events: Events, must_fail: bool) -> Option<Recording> {
        let result = match self.error.take() {
            Some(error) => Err(error),
            None => (self.copy).run(board.to_string().as_bytes(), &Request::of(events)),
        };
        let (run, recording) = result.map_err(|error| self.error.set(Some(error))).ok()?;
        let is_faithful = run.ending == Ending::Clean && run.stdout == self.failure.run.stdout;
        (is_faithful || !must_fail || recording.end == End::Cut).then_some(recording)
    }
}
