//! Builds and runs the traced copy of a program that gave a wrong answer.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use super::super::board::{Board, tile_value};
use super::super::{fast, parse};
use super::analysis::{self, WrongAnswer};
use super::instrument::{TracedSource, instrument};
use super::record::{MAX_TRACE_MB, REQUEST_FILE, TRACE_FILE};
use super::snapshot::Snapshot;
use super::watch::Runner;
use super::wording;
use crate::build::{Program, Variant};
use crate::disk;
use crate::locate::{Locator, build_copy};
use crate::model::{Ending, Error, FailedRun, Limits, Location, Result, Verdict};
use crate::text;

/// Tracing is bounded by counts. These only stop a copy that loops on a board of the tracer's own.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory_mb: 1024,
    output_mb: 2 * MAX_TRACE_MB,
};

/// Locates a wrong move, search or answer in a solution to 2048.
pub struct BoardTracer {
    /// How many moves the problem allows.
    pub moves: usize,
}

impl Locator for BoardTracer {
    fn locate(&self, program: &Program, failure: &FailedRun<'_>) -> Result<Vec<Location>> {
        let Some(source) = program.source().filter(|_| failure.verdict == Verdict::Wa) else {
            return Ok(Vec::new());
        };
        let Ok(board) = parse::parse_one(&text::decode(&failure.test.input)) else {
            return Ok(Vec::new());
        };
        let wrong = WrongAnswer {
            input: Snapshot::of(&board),
            right: tile_value(fast::best_tile(&board, self.moves)),
            output: text::decode(&failure.run.stdout).trim().to_owned(),
        };
        let Some(traced) = instrument(source.language, source.text) else {
            return Ok(Vec::new());
        };
        let Some((copy, _)) = build_copy(program, self.variant(&traced))? else {
            return Ok(Vec::new());
        };
        let runner = TracedCopy {
            copy,
            failure,
            error: Cell::new(None),
        };
        let finding = analysis::locate(&traced.outline, &runner, self.moves, &wrong);
        match runner.error.take() {
            Some(error) => Err(error),
            None => {
                Ok(finding.map_or_else(Vec::new, |it| wording::locations(&it, &traced.outline)))
            }
        }
    }
}

impl BoardTracer {
    fn variant(&self, traced: &TracedSource) -> Variant {
        let mut flags: Vec<String> = traced.compile_flags.iter().map(|&it| it.into()).collect();
        // Compiling takes longer than running, unless the search is deep.
        if !flags.is_empty() {
            flags.push(if self.moves > 5 { "-O1" } else { "-O0" }.into());
        }
        let files = traced.files.iter();
        Variant {
            text: Some(traced.text.clone()),
            files: files
                .map(|&(name, text)| (name.into(), text.into()))
                .collect(),
            flags,
            wrapper: traced.run_flags.iter().map(|&it| it.into()).collect(),
            limits: Some(LIMITS),
            ..Variant::default()
        }
    }
}

/// The traced copy, and the run that it must repeat.
struct TracedCopy<'a> {
    copy: Program,
    failure: &'a FailedRun<'a>,
    /// After an error, such as an interruption, nothing more is run.
    error: Cell<Option<Error>>,
}

impl TracedCopy<'_> {
    fn try_run(&self, board: &Board, request: &str, runs_to_end: bool) -> Result<Option<String>> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        let write_request = |folder: &Path| {
            let path = folder.join(REQUEST_FILE);
            std::fs::write(&path, request).map_err(|cause| disk::cannot_write(&path, cause))?;
            Ok(Vec::new())
        };
        let read_trace =
            |folder: &Path| disk::read(&folder.join(TRACE_FILE), LIMITS.output_mb).ok();
        let input = board.to_string();
        let (run, trace) = self
            .copy
            .run_with(input.as_bytes(), write_request, read_trace)?;
        let is_faithful = run.ending == Ending::Clean && run.stdout == self.failure.run.stdout;
        let trace = trace.filter(|_| is_faithful || !runs_to_end);
        Ok(trace.and_then(|bytes| String::from_utf8(bytes).ok()))
    }
}

impl Runner for TracedCopy<'_> {
    fn run(&self, board: &Board, request: &str, runs_to_end: bool) -> Option<String> {
        self.try_run(board, request, runs_to_end)
            .unwrap_or_else(|error| {
                self.error.set(Some(error));
                None
            })
    }
}
