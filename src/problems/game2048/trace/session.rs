//! Runs a traced copy with the probes that calibration chose.

use std::cell::Cell;

use super::calibrate::{self, Calibration, Directions, MIN_REACHABLE_SHARE, Score};
use super::record::{Trace, extent};
use super::snapshot::Snapshot;
use super::tile_outline::TileOutline;
use super::tree::{self, Step, Tree};
use crate::instrument::{End, Events, Recording};
use crate::problems::game2048::board::Board;
use crate::syntax::SiteId;

/// Enough for the 5,120 moves of a search that plays each sequence from the start.
pub const MAX_EVENTS: usize = 40_000;
/// Any other search plays four moves on the input, and a few more where moves lead back to it.
const MAX_FIRST_MOVES_OF_TREE: usize = 8;
const MAX_RUNS: usize = 24;
const MAX_HITS_IN_DETAIL: usize = 20_000;

/// Runs the traced copy. The analysis starts no process itself.
pub trait Runner {
    /// With `must_fail`, a copy that ends must print what the original did.
    fn run(&self, board: &Board, events: Events, must_fail: bool) -> Option<Recording>;
}

/// The two ways of seeing a program's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// From the start to the end of the code that plays one move.
    MoveCode,
    /// From one call of the recursive search to the next.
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
pub struct Session<'a> {
    pub outline: &'a TileOutline<'a>,
    /// How many moves the problem allows.
    pub moves: usize,
    pub calibration: Calibration,
    has_died: bool,
    runner: &'a dyn Runner,
    runs: Cell<usize>,
    directions: [Option<Directions>; 2],
}

impl<'a> Session<'a> {
    /// Calibrates on the first board on which the program follows the game, and if possible survives.
    pub fn start(
        outline: &'a TileOutline<'a>,
        runner: &'a dyn Runner,
        moves: usize,
        failing: &Snapshot,
    ) -> Option<Self> {
        // Any list of a few numbers can pass for a smaller board.
        let last = Some(failing.clone()).filter(|it| it.side() > 2);
        let boards = calibrate::test_boards().into_iter().chain(last);
        let mut sessions = boards.filter_map(|board| Self::on(board, outline, runner, moves));
        let first = sessions.next()?;
        let better = first.has_died.then(|| sessions.find(|it| !it.has_died));
        better.flatten().or(Some(first))
    }

    fn on(
        board: Snapshot,
        outline: &'a TileOutline<'a>,
        runner: &'a dyn Runner,
        moves: usize,
    ) -> Option<Self> {
        let mut session = Self {
            outline,
            moves,
            calibration: Calibration::default(),
            has_died: false,
            runner,
            runs: Cell::new(0),
            directions: [None, None],
        };
        let trace = session.run(&board, calibrate::request(outline), false)?;
        session.calibration = Calibration::of(outline, &trace, &board, moves);
        session.has_died = trace.end == End::Died;
        let run = session.traced_run(&board, trace);
        session.directions = [View::MoveCode, View::Recursion].map(|view| {
            let (tree, variables) = (run.tree(view)?, &session.calibration.numbers);
            let reads_start = view == View::MoveCode;
            Some(Directions::learn(
                outline,
                &run.trace,
                tree,
                reads_start,
                variables,
            ))
        });
        (!session.sites().is_empty()).then_some(session)
    }

    /// Whether a bad step in this view is a board that the program really goes on from.
    pub fn trusts(&self, view: View) -> bool {
        // From `boards[depth]` to `boards[depth + 1]`, only the first move is seen.
        let mut pieces = self.calibration.pieces().iter();
        let is_indexed =
            pieces.any(|it| it.before.variable == it.after.variable && it.before != it.after);
        self.score(view).is_some_and(|score| {
            view == View::Recursion
                || score.reachable >= MIN_REACHABLE_SHARE
                    && !(is_indexed && score.depth < 2 && score.legal == 1.0)
        })
    }

    pub fn score(&self, view: View) -> Option<&Score> {
        match view {
            View::MoveCode => self.calibration.move_code.as_ref().map(|it| &it.1),
            View::Recursion => self.calibration.recursion.as_ref().map(|it| &it.1),
        }
    }

    /// The trees that can be trusted. The one that shows the shape of the search best comes first.
    pub fn trusted_trees<'r>(&self, run: &'r TracedRun) -> Vec<(View, &'r Tree)> {
        let views = [View::Recursion, View::MoveCode].into_iter();
        let trusted = views.filter(|&view| self.trusts(view));
        Vec::from_iter(trusted.flat_map(|view| Some((view, run.tree(view)?))))
    }

    /// Whether every move on the test board followed the rules.
    pub fn sees_only_legal_moves(&self) -> bool {
        self.calibration.scores().all(|score| score.legal == 1.0)
    }

    pub fn sees_every_merge(&self) -> bool {
        let pieces = self.calibration.pieces();
        !pieces.is_empty() && tree::hold_every_merge(self.outline, pieces)
    }

    /// Whether the program plays each sequence of moves from the start.
    pub fn replays_sequences(&self) -> bool {
        let score = self.score(View::MoveCode);
        score.is_some_and(|it| it.starts > MAX_FIRST_MOVES_OF_TREE)
    }

    /// Whether the program plays a last move whose board is in none of the trees.
    pub fn misses_last_move(&self) -> bool {
        self.calibration.deepest_call_merges && !self.trusts(View::MoveCode)
    }

    pub fn directions(&self, view: View) -> Option<&Directions> {
        self.directions[view as usize].as_ref()
    }

    /// The sites whose hits are the events of a played run.
    fn sites(&self) -> Vec<SiteId> {
        let recursion = self.calibration.recursion.as_ref().map(|it| it.0.site);
        Vec::from_iter(tree::sites(self.calibration.pieces()).chain(recursion))
    }

    pub fn run(&self, input: &Snapshot, mut events: Events, must_fail: bool) -> Option<Trace> {
        if self.runs.replace(self.runs.get() + 1) >= MAX_RUNS {
            return None;
        }
        events.extent = extent(input.side());
        let recording = self.runner.run(&input.board()?, events, must_fail)?;
        Some(Trace::of(recording, input.side()))
    }

    /// Records only the boards before and after each move.
    pub fn play(&self, input: &Snapshot, max_events: usize, must_fail: bool) -> Option<TracedRun> {
        let directions = self.directions.iter().flatten();
        let mut variables = Vec::from_iter(directions.flat_map(Directions::variable));
        let recursion = self.calibration.recursion.as_ref();
        variables.extend(recursion.map(|it| it.0.place.variable));
        for piece in self.calibration.pieces() {
            variables.extend([piece.before.variable, piece.after.variable]);
        }
        let events = Events {
            counted: self.sites(),
            variables,
            last_hit: max_events,
            per_site: max_events,
            ..Events::default()
        };
        Some(self.traced_run(input, self.run(input, events, must_fail)?))
    }

    fn traced_run(&self, input: &Snapshot, trace: Trace) -> TracedRun {
        let Calibration {
            move_code,
            recursion,
            ..
        } = &self.calibration;
        let events = || 0..trace.events.len();
        let trees = [
            (move_code.as_ref()).map(|it| Tree::of_move_code(&trace, events(), input, &it.0)),
            (recursion.as_ref()).and_then(|it| Tree::of_recursion(&trace, events(), input, &it.0)),
        ];
        let input = input.clone();
        TracedRun {
            input,
            trace,
            trees,
        }
    }

    /// Repeats a played run, and records every variable at the `detailed` sites from event `start`
    /// until the event after `end`.
    pub fn replay(
        &self,
        input: &Snapshot,
        start: Option<usize>,
        end: usize,
        detailed: impl Iterator<Item = SiteId>,
    ) -> Option<Trace> {
        let events = Events {
            counted: self.sites(),
            detailed: detailed.collect(),
            variables: (0..self.outline.variables.len()).collect(),
            first_hit: start.map_or(0, |start| start + 1),
            last_hit: end + 1,
            per_site: MAX_HITS_IN_DETAIL,
            ..Events::default()
        };
        self.run(input, events, false)
    }

    /// Every statement that a step ran.
    pub fn replay_step(&self, run: &TracedRun, view: View, step: &Step) -> Option<Trace> {
        let mut trace = self.replay(&run.input, step.start, step.end, self.outline.ids())?;
        let sites = self.sites();
        let mut counted =
            (0..trace.events.len()).filter(|&it| sites.contains(&trace.events[it].site));
        let last = counted.nth(step.end - step.start.unwrap_or(0))?;
        trace.events.truncate(last + 1);
        // The calls below an earlier move are still returning at first.
        if view == View::Recursion {
            let shallowest = trace.events.iter().map(|event| event.depth).min()?;
            let first = trace.events.iter().position(|it| it.depth == shallowest)?;
            trace.events.drain(..first);
        }
        Some(trace)
    }
}
