//! Runs a traced copy with the probes that calibration chose.

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;

use super::super::board::{Board, Direction};
use super::calibrate::{self, Reading};
use super::code::Code;
use super::directions::Directions;
use super::record::{Trace, extent};
use super::snapshot::{Shape, Snapshot};
use super::survey::{FIT_MARGIN, MIN_ROOTED, Score};
use super::tree::{self, Tree};
use crate::instrument::{End, Events, Recording};
use crate::syntax::SiteId;

/// Enough for the 5,120 moves of a search that plays each sequence from the start.
pub const MAX_EVENTS: usize = 40_000;
/// Enough for a five-move search to play each first move.
pub const MAX_FIRST_MOVE_EVENTS: usize = 10_000;
/// Any other search plays four moves on the input, and a few more where moves lead back to it.
const MAX_STARTS_OF_TREE: usize = 8;
const MAX_RUNS: usize = 24;

/// Runs the traced copy. The analysis starts no process itself.
pub trait Runner {
    /// The trace, or `None` if there is none, or if a run to the end prints something else than
    /// the original did.
    fn run(&self, board: &Board, events: Events, must_fail: bool) -> Option<Recording>;
}

/// Which of the two ways of seeing moves a tree comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Spans,
    Recursion,
}

/// One run on one board, and the moves that it played.
pub struct TracedRun {
    pub input: Snapshot,
    pub trace: Trace,
    trees: [Option<Tree>; 2],
}

impl TracedRun {
    pub fn tree(&self, view: View) -> Option<&Tree> {
        self.trees[view as usize].as_ref()
    }
}

/// A traced copy whose boards have been found.
pub struct Watch<'a> {
    pub outline: &'a Code<'a>,
    pub moves: usize,
    pub reading: Reading,
    /// Whether the program died on the calibration board, so that little of it was seen.
    pub has_died: bool,
    /// The board of the calibration.
    pub input: Snapshot,
    /// What `first_moves` recorded, since several checks read it.
    pub first_moves: OnceCell<Option<Trace>>,
    runner: &'a dyn Runner,
    runs: Cell<usize>,
    directions: [Option<Directions>; 2],
}

impl<'a> Watch<'a> {
    /// `None` if no place follows the game on this board.
    pub fn calibrate(
        outline: &'a Code<'a>,
        runner: &'a dyn Runner,
        moves: usize,
        input: &Snapshot,
    ) -> Option<Self> {
        let mut watch = Self {
            outline,
            moves,
            reading: Reading::default(),
            has_died: false,
            input: input.clone(),
            first_moves: OnceCell::new(),
            runner,
            runs: Cell::new(0),
            directions: [None, None],
        };
        let trace = watch.run(input, calibrate::request(outline))?;
        watch.reading = Reading::of(outline, &trace, input, moves);
        watch.has_died = trace.end == End::Died;
        watch.drop_weaker_view();
        let run = watch.traced_run(input, trace);
        let numbers = Vec::from_iter(watch.reading.numbers.iter().copied());
        watch.directions = [View::Spans, View::Recursion].map(|view| {
            let tree = run.tree(view)?;
            Some(Directions::learn(
                outline,
                &run.trace,
                tree,
                view == View::Spans,
                &numbers,
            ))
        });
        (!watch.sites().is_empty()).then_some(watch)
    }

    /// Spans that fit worse than the recursion see boards in the middle of a move. A recursion
    /// that plays no move itself only lists the sequences that the spans then play.
    fn drop_weaker_view(&mut self) {
        let (Some((_, of_spans)), Some((_, of_recursion))) =
            (&self.reading.spans, &self.reading.recursion)
        else {
            return;
        };
        if of_spans.fit < of_recursion.fit - FIT_MARGIN {
            self.reading.spans = None;
        } else if of_recursion.fit.max(of_recursion.first_fit) < of_spans.fit - FIT_MARGIN
            && (of_spans.rooted >= MIN_ROOTED || of_recursion.first_changes == 0.0)
        {
            self.reading.recursion = None;
        }
    }

    /// Whether a bad step in this view is a board that the program really goes on from.
    pub fn trusts(&self, view: View) -> bool {
        // From `boards[turn]` to `boards[turn + 1]`, only the first turn is seen.
        let mut spans = self.reading.spans.iter().flat_map(|it| &it.0);
        let is_indexed =
            spans.any(|it| it.before.variable == it.after.variable && it.before != it.after);
        let is_rooted = |score: &Score| {
            view == View::Recursion
                || score.rooted >= MIN_ROOTED
                    && !(is_indexed && score.depth < 2 && score.fit == 1.0)
        };
        self.score(view).is_some_and(is_rooted)
    }

    pub fn score(&self, view: View) -> Option<&Score> {
        match view {
            View::Spans => self.reading.spans.as_ref().map(|it| &it.1),
            View::Recursion => self.reading.recursion.as_ref().map(|it| &it.1),
        }
    }

    /// The trees that can be trusted. The one that shows the shape of the search best comes first.
    pub fn trusted_trees<'r>(&self, run: &'r TracedRun) -> Vec<(View, &'r Tree)> {
        let views = [View::Recursion, View::Spans]
            .into_iter()
            .filter(|&view| self.trusts(view));
        views
            .flat_map(|view| Some((view, run.tree(view)?)))
            .collect()
    }

    /// Whether every move of the calibration followed the rules.
    pub fn sees_only_right_moves(&self) -> bool {
        self.reading.scores().all(|score| score.fit == 1.0)
    }

    pub fn spans_hold_every_merge(&self) -> bool {
        let spans = self.reading.spans.as_ref();
        spans.is_some_and(|(spans, _)| tree::hold_every_merge(self.outline, spans))
    }

    /// Whether the calibration saw fewer than four moves on every board.
    pub fn plays_few_moves(&self) -> bool {
        let is_few =
            |it: &Score| it.starts < Direction::ALL.len() && it.branching <= it.starts as f64;
        self.score(View::Spans).is_some_and(is_few)
    }

    /// Whether four moves were played on the board of the calibration, and two gave the same.
    pub fn repeats_a_move(&self) -> bool {
        let ways = HashSet::<Shape>::from_iter(self.input.moves().iter().map(Snapshot::shape));
        let repeats = |it: &Score| it.starts >= Direction::ALL.len() && it.ways < ways.len();
        !self.replays_sequences() && self.score(View::Spans).is_some_and(repeats)
    }

    /// Whether the program plays each sequence of moves from the start.
    pub fn replays_sequences(&self) -> bool {
        let is_often = |(_, score): &(_, Score)| score.starts > MAX_STARTS_OF_TREE;
        self.reading.spans.as_ref().is_some_and(is_often)
    }

    /// Whether the program plays a last move whose board is in none of the trees.
    pub fn misses_last_move(&self) -> bool {
        self.reading.deepest_call_merges && !self.trusts(View::Spans)
    }

    pub fn directions(&self, view: View) -> Option<&Directions> {
        self.directions[view as usize].as_ref()
    }

    pub fn run(&self, input: &Snapshot, request: Events) -> Option<Trace> {
        self.run_checked(input, request, false)
    }

    fn run_checked(&self, input: &Snapshot, mut request: Events, must_fail: bool) -> Option<Trace> {
        if self.runs.replace(self.runs.get() + 1) >= MAX_RUNS {
            return None;
        }
        request.extent = extent(input.side());
        let recording = self.runner.run(&input.board()?, request, must_fail)?;
        Some(Trace::of(recording, input.side()))
    }

    /// The sites whose hits are the events of a run.
    pub fn sites(&self) -> Vec<SiteId> {
        let mut sites = Vec::from_iter(self.reading.recursion.as_ref().map(|it| it.0.site));
        sites.extend(self.reading.spans.iter().flat_map(|it| tree::sites(&it.0)));
        sites
    }

    fn traced_run(&self, input: &Snapshot, trace: Trace) -> TracedRun {
        let events = 0..trace.events.len();
        let spans = self.reading.spans.as_ref();
        let spans = spans.map(|(spans, _)| Tree::of_spans(&trace, events.clone(), input, spans));
        let recursion = self.reading.recursion.as_ref();
        let recursion = recursion.and_then(|(it, _)| Tree::of_recursion(&trace, events, input, it));
        TracedRun {
            input: input.clone(),
            trace,
            trees: [spans, recursion],
        }
    }

    pub fn play(&self, input: &Snapshot, max_events: usize, must_fail: bool) -> Option<TracedRun> {
        let mut variables = Vec::from_iter(
            self.directions
                .iter()
                .flatten()
                .flat_map(Directions::variable),
        );
        variables.extend(
            self.reading
                .recursion
                .as_ref()
                .map(|it| it.0.place.variable),
        );
        for span in self.reading.spans.iter().flat_map(|it| &it.0) {
            variables.extend([span.before.variable, span.after.variable]);
        }
        let request = Events {
            counted: self.sites(),
            variables,
            last_hit: max_events,
            per_site: max_events,
            ..Events::default()
        };
        Some(self.traced_run(input, self.run_checked(input, request, must_fail)?))
    }
}
