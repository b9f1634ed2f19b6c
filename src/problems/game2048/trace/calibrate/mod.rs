//! Where does the program keep its boards? Runs it on a test board, and sees which variables and
//! which code best follow the rules.

mod candidates;
mod directions;
mod move_code;
mod per_direction;
mod recursion;
mod survey;

use std::collections::{BTreeSet, HashSet};

use super::place::{Layout, Place, tables};
use super::record::Trace;
use super::snapshot::Snapshot;
use super::tile_outline::TileOutline;
use move_code::best_move_code;
use recursion::{best_recursion, deepest_call_merges};
use survey::{HITS_PER_SITE, SHARE_MARGIN, Survey};

use super::tree::{MoveCode, Recursion};
use crate::instrument::Events;
use crate::syntax::{SiteId, SiteKind, VariableId};
pub use directions::{Directions, Intent};
pub use survey::{MIN_LEGAL_SHARE, MIN_REACHABLE_SHARE, MIN_STEPS, Score};

const MAX_HITS: usize = 50_000;
/// The input is looked for among this many of the first tables.
const MAX_FIRST_TABLES: usize = 400;
const MAX_PLACES_PER_SITE: usize = 24;
/// With more legal moves than this, a few bad ones may match a move of the input by chance.
const MAX_LEGAL_SHARE_ON_INPUT: f64 = 0.8;

/// The boards to calibrate on, best first.
pub fn test_boards() -> [Snapshot; 3] {
    [
        // No symmetry maps it to itself, and its tiles keep moving and merging for many moves.
        Snapshot::new(4, vec![2, 0, 8, 2, 0, 4, 16, 0, 8, 4, 0, 32, 2, 64, 2, 4]),
        // Even a program whose moves are mostly wrong plays many of them right on this.
        Snapshot::new(3, vec![0, 2, 0, 0, 0, 0, 8, 2, 0]),
        // Its tiles merge at once, for a program that goes on only after a merge or never slides.
        Snapshot::new(4, vec![2, 2, 4, 0, 8, 0, 4, 4, 8, 16, 0, 2, 0, 16, 2, 2]),
    ]
}

/// Where a program keeps its boards.
#[derive(Debug, Default)]
pub struct Calibration {
    pub layouts: Vec<Layout>,
    pub recursion: Option<(Recursion, Score)>,
    pub move_code: Option<(Vec<MoveCode>, Score)>,
    /// Whether the deepest call of the recursion plays a move, and hands its result to no other.
    pub deepest_call_merges: bool,
    /// The variables that were seen to hold a table.
    pub tables: BTreeSet<VariableId>,
    /// Those that were themselves a board of rows.
    pub lists_of_rows: BTreeSet<VariableId>,
    /// The variables that were seen to hold a number.
    pub numbers: BTreeSet<VariableId>,
    /// The sites that were hit.
    pub ran: HashSet<SiteId>,
}

/// Asks for the first hits of every site that is not in an innermost loop.
pub fn request(outline: &TileOutline) -> Events {
    let functions: HashSet<&str> = outline
        .functions()
        .map(|it| outline.function_name(it))
        .collect();
    let is_outer_loop = |body: SiteId| {
        outline.within(body).any(|site| {
            let calls = &outline[site].facts.calls;
            outline[site].kind == SiteKind::Loop
                || calls
                    .iter()
                    .any(|it| functions.contains(&**it) || outline.is_indirect(it))
        })
    };
    let mut counted = Vec::new();
    let mut site = 0;
    while site < outline.sites.len() {
        if outline[site].kind == SiteKind::LoopBody && !is_outer_loop(site) {
            site = outline[site].end;
        } else {
            counted.push(site);
            site += 1;
        }
    }
    Events {
        counted,
        variables: (0..outline.variables.len()).collect(),
        last_hit: MAX_HITS,
        per_site: HITS_PER_SITE,
        ..Events::default()
    }
}

impl Calibration {
    pub fn of(outline: &TileOutline, trace: &Trace, input: &Snapshot, moves: usize) -> Self {
        let mut calibration = Self {
            layouts: layouts(trace, input),
            ran: trace.sites(),
            ..Self::default()
        };
        let mut hits = vec![Vec::new(); outline.sites.len()];
        for (index, event) in trace.events.iter().enumerate() {
            hits[event.site].push(index);
        }
        let mut places = vec![Vec::new(); outline.sites.len()];
        for (site, hits) in hits.iter().enumerate() {
            let Some(&last) = hits.last() else { continue };
            for &(variable, value) in &trace.events[last].variables {
                let value = &trace.values[value];
                let found = Place::all(variable, value, &calibration.layouts, trace.side);
                calibration.tables.extend(found.first().map(|_| variable));
                let of_rows = found.iter().find(|it| it.is_list_of_rows());
                calibration.lists_of_rows.extend(of_rows.map(|_| variable));
                calibration.numbers.extend(value.number().map(|_| variable));
                places[site].extend(found);
            }
            places[site].sort_by_key(|place: &Place| place.path.iter().flatten().max().copied());
            places[site].truncate(MAX_PLACES_PER_SITE);
        }
        let survey = Survey {
            outline,
            trace,
            input,
            hits,
            places,
        };
        calibration.recursion = best_recursion(&survey, moves);
        calibration.deepest_call_merges = calibration
            .recursion
            .as_ref()
            .is_some_and(|(it, _)| deepest_call_merges(&survey, it));
        calibration.move_code = best_move_code(&survey);
        calibration.drop_weaker_view();
        calibration
    }

    /// Move code that is legal less often than the recursion sees boards in the middle of a move. A
    /// recursion that plays no move itself only lists the sequences that the move code then plays.
    fn drop_weaker_view(&mut self) {
        let (Some((_, of_moves)), Some((_, of_recursion))) = (&self.move_code, &self.recursion)
        else {
            return;
        };
        if of_moves.legal < of_recursion.legal - SHARE_MARGIN {
            self.move_code = None;
        } else if of_recursion.legal.max(of_recursion.first_legal) < of_moves.legal - SHARE_MARGIN
            && (of_moves.reachable >= MIN_REACHABLE_SHARE || of_recursion.first_changes == 0.0)
        {
            self.recursion = None;
        }
    }

    /// The code that plays the moves: one piece, one for each direction, or none.
    pub fn pieces(&self) -> &[MoveCode] {
        self.move_code.as_ref().map_or(&[], |(pieces, _)| pieces)
    }

    /// Whether every bad move gave what a right move gives from the input.
    pub fn plays_only_on_input(&self) -> bool {
        (self.scores()).any(|it| it.from_input == 1.0 && it.legal < MAX_LEGAL_SHARE_ON_INPUT)
    }

    pub fn scores(&self) -> impl Iterator<Item = &Score> {
        let recursion = self.recursion.as_ref().map(|(_, score)| score);
        recursion
            .into_iter()
            .chain(self.move_code.as_ref().map(|(_, score)| score))
    }
}

/// The layouts in which the program was seen to hold its input.
fn layouts(trace: &Trace, input: &Snapshot) -> Vec<Layout> {
    let lists = trace
        .values
        .iter()
        .filter(|value| !value.members().is_empty());
    let mut seen: Vec<_> = Vec::new();
    for value in lists.take(MAX_FIRST_TABLES) {
        seen.extend(tables(value).into_iter().map(|(_, table)| table));
    }
    seen.retain(|table| table.members().len() >= input.side());
    let is_input =
        |snapshot: Snapshot| snapshot.largest() == input.largest() && snapshot.is_equivalent(input);
    let mut layouts = Layout::all();
    layouts.retain(|layout| {
        let mut snapshots = seen
            .iter()
            .flat_map(|table| layout.read(table, input.side()));
        snapshots.any(is_input)
    });
    layouts
}
