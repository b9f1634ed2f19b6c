//! Turns a trace into the moves that the program played, each from one board to the next.

use std::collections::HashMap;
use std::ops::Range;

use super::place::Place;
use super::record::Trace;
use super::snapshot::{Shape, Snapshot};
use super::tile_outline::TileOutline;
use crate::problems::game2048::board::Direction;
use crate::syntax::SiteId;

/// A site in a recursive function that sees each board of the search once. A hit's parent is the
/// hit in the call that it came from.
#[derive(Clone, Debug)]
pub struct Recursion {
    pub site: SiteId,
    pub place: Place,
    /// The index that goes up by one with each move, as in `boards[depth]`.
    pub depth_step: Option<usize>,
    /// Whether the outermost hits hold the input, rather than the board after the first move.
    pub holds_input: bool,
}

/// A piece of code that plays one move: a function, or a part of a block.
#[derive(Clone, Debug)]
pub struct MoveCode {
    pub start: SiteId,
    pub before: Place,
    pub ends: Vec<SiteId>,
    pub after: Place,
}

impl MoveCode {
    /// The code from its start to its last end.
    pub fn code(&self, outline: &TileOutline) -> Range<SiteId> {
        self.start
            ..self
                .ends
                .last()
                .map_or(self.start, |&last| outline[last].end)
    }

    /// Whether it works in place, or its code names the board that it starts from.
    pub fn reads_its_board(&self, outline: &TileOutline) -> bool {
        self.before == self.after || outline.may_use(self.code(outline), self.before.variable)
    }
}

/// The sites at which the pieces start and end.
pub fn sites(pieces: &[MoveCode]) -> impl Iterator<Item = SiteId> + Clone {
    pieces
        .iter()
        .flat_map(|it| it.ends.iter().chain([&it.start]))
        .copied()
}

/// Whether tiles can merge only in the pieces, or in a function that nothing else calls.
pub fn hold_every_merge(outline: &TileOutline, pieces: &[MoveCode]) -> bool {
    let is_inside = |site: SiteId| pieces.iter().any(|it| it.code(outline).contains(&site));
    let mut merges = outline.ids().filter(|&it| outline.is_merge(it)).peekable();
    merges.peek().is_some()
        && merges.all(|merge| {
            let function = outline[merge].function;
            let mut callers = outline.callers(function);
            is_inside(merge) || callers.all(|it| is_inside(it) || outline[it].function == function)
        })
}

/// One move as the program played it. A step of depth 0 is no move, and stands for the input.
#[derive(Clone, Debug)]
pub struct Step {
    pub before: Snapshot,
    pub after: Snapshot,
    pub parent: Option<usize>,
    /// The number of moves from the input. `None` if no earlier step made `before`.
    pub depth: Option<usize>,
    /// How many steps from the same parent came before it.
    pub ordinal: usize,
    /// How many steps its code had played before, at the same depth of calls. A recursion does not count it.
    pub serial: usize,
    /// The events between which it was played. No `start` means from the beginning.
    pub start: Option<usize>,
    pub end: usize,
}

impl Step {
    pub fn is_move(&self) -> bool {
        self.depth != Some(0)
    }

    pub fn changes(&self) -> bool {
        !self.before.is_equivalent(&self.after)
    }

    pub fn is_legal(&self) -> bool {
        self.before.leads_to(&self.after)
    }

    /// Whether every tile stayed in its row, or every tile in its column, as in most bad moves.
    pub fn keeps_lines(&self) -> bool {
        let keeps = |direction| self.before.line_sums(direction) == self.after.line_sums(direction);
        keeps(Direction::Up) || keeps(Direction::Left)
    }

    pub fn changes_one_line(&self) -> bool {
        let cells = self.before.differences(&self.after);
        cells.windows(2).all(|it| it[0].0 == it[1].0)
            || cells.windows(2).all(|it| it[0].1 == it[1].1)
    }

    /// Whether it made a board that no move makes. Leaving the board as it was does not count.
    pub fn is_bad(&self) -> bool {
        self.changes() && !self.before.moves().is_empty() && !self.is_legal()
    }
}

/// The steps of one run, in the order of their ends.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub steps: Vec<Step>,
}

impl Tree {
    fn rooted_at(input: &Snapshot) -> Self {
        let root = Step {
            before: input.clone(),
            after: input.clone(),
            parent: None,
            depth: Some(0),
            ordinal: 0,
            serial: 0,
            start: None,
            end: 0,
        };
        Self { steps: vec![root] }
    }

    /// `hits` are the events to look at. `None` if the place does not always hold a table.
    pub fn of_recursion(
        trace: &Trace,
        hits: impl Iterator<Item = usize>,
        input: &Snapshot,
        recursion: &Recursion,
    ) -> Option<Self> {
        let mut tree = Self::default();
        // For each call in progress: its depth, its step, and its number of children so far.
        let mut calls: Vec<(Option<usize>, usize, usize)> = Vec::new();
        if !recursion.holds_input {
            tree = Self::rooted_at(input);
            calls.push((None, 0, 0));
        }
        let mut previous = None;
        for event in hits.filter(|&event| trace.events[event].site == recursion.site) {
            let call_depth = Some(trace.events[event].depth);
            while calls.last().is_some_and(|call| call.0 >= call_depth) {
                calls.pop();
            }
            let place = match recursion.depth_step {
                Some(step) => recursion.place.advanced(step, calls.len())?,
                None => recursion.place,
            };
            let after = trace.snapshot(event, place)?;
            let parent = calls.last().map(|call| call.1);
            tree.steps.push(Step {
                before: parent.map_or(input, |it| &tree.steps[it].after).clone(),
                after,
                parent,
                depth: Some(calls.len()),
                ordinal: calls.last().map_or(0, |call| call.2),
                serial: 0,
                start: previous.replace(event),
                end: event,
            });
            if let Some(call) = calls.last_mut() {
                call.2 += 1;
            }
            calls.push((call_depth, tree.steps.len() - 1, 0));
        }
        Some(tree)
    }

    /// A step's parent is the shallowest earlier step that made the board it starts from.
    pub fn of_move_code(
        trace: &Trace,
        hits: impl Iterator<Item = usize>,
        input: &Snapshot,
        pieces: &[MoveCode],
    ) -> Self {
        let mut tree = Self::rooted_at(input);
        let mut makers: HashMap<Shape, usize> = HashMap::from([(input.shape(), 0)]);
        let (mut open, mut serials) = (HashMap::new(), HashMap::new());
        for event in hits {
            let (site, depth) = (trace.events[event].site, trace.events[event].depth);
            for (index, piece) in pieces.iter().enumerate() {
                if site == piece.start {
                    open.insert((index, depth), event);
                } else if piece.ends.contains(&site)
                    && let Some(start) = open.remove(&(index, depth))
                    && let Some(before) = trace.snapshot(start, piece.before)
                    && let Some(after) = trace.snapshot(event, piece.after)
                {
                    let serial = *serials
                        .entry((index, depth))
                        .and_modify(|it| *it += 1)
                        .or_default();
                    let parent = makers.get(&before.shape()).copied();
                    let depth = parent.and_then(|it| tree.steps[it].depth).map(|it| it + 1);
                    let known = makers.get(&after.shape());
                    if depth.is_some() && known.is_none_or(|&it| tree.steps[it].depth > depth) {
                        makers.insert(after.shape(), tree.steps.len());
                    }
                    tree.steps.push(Step {
                        before,
                        after,
                        parent,
                        depth,
                        ordinal: 0,
                        serial,
                        start: Some(start),
                        end: event,
                    });
                }
            }
        }
        tree
    }

    pub fn moves(&self) -> impl Iterator<Item = &Step> + Clone {
        self.steps.iter().filter(|step| step.is_move())
    }

    /// The moves that can be reached from the input without passing a bad one.
    pub fn with_legal_history(&self) -> impl Iterator<Item = &Step> {
        let mut is_tainted = Vec::new();
        self.steps.iter().filter(move |step| {
            let follows_bad = step.depth.is_none() || step.parent.is_some_and(|it| is_tainted[it]);
            is_tainted.push(follows_bad || step.is_bad());
            step.is_move() && !follows_bad
        })
    }

    /// The step, its parent, and so on.
    pub fn ancestry(&self, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(step), |&step| self.steps[step].parent)
    }

    pub fn largest(&self) -> u32 {
        let largest = self.steps.iter().map(|step| step.after.largest());
        largest.max().unwrap_or(0)
    }
}
