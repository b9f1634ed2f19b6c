//! Generators that draw on boards too rare to find on demand, kept in two derived tables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::disguise::{rescaled, spread};
use super::ladder::ladder;
use super::route::{ROUTE_MOVES, Route};
use super::{Request, table, tweaked};
use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_SIDE};
use crate::problems::game2048::symmetry::Symmetry;

pub(super) const NEEDLES: &str = include_str!("needles.txt");
pub(super) const PROBES: &str = include_str!("probes.txt");

/// Labels in `probes.txt`. Any other names the illegal merge that a brink is for.
pub const OPENING: &str = "opening";
pub const SIXTH_MOVE: &str = "sixth-move";
pub const ELEVENTH_MOVE: &str = "eleventh-move";

pub const OPENING_LENGTH: usize = 12;

static SHORT_NEEDLES: LazyLock<CaseStore> =
    LazyLock::new(|| CaseStore::of(route_needles(NEEDLES).into_values()));
static LONG_NEEDLES: LazyLock<CaseStore> =
    LazyLock::new(|| CaseStore::turned(NEEDLES, |label| label.len() > ROUTE_MOVES));
static SHORT_BRINKS: LazyLock<CaseStore> =
    LazyLock::new(|| CaseStore::turned(PROBES, |label| ![OPENING, ELEVENTH_MOVE].contains(&label)));
static LONG_BRINKS: LazyLock<CaseStore> =
    LazyLock::new(|| CaseStore::turned(PROBES, |label| label == ELEVENTH_MOVE));
static OPENINGS: LazyLock<Vec<Board>> =
    LazyLock::new(|| labelled(PROBES, |label| label == OPENING).collect());

/// The table keeps one needle for each set of routes that the board's symmetries relate.
pub fn route_needles(needle_table: &str) -> BTreeMap<Route, Board> {
    let mut needles = BTreeMap::new();
    for (label, board) in table::entries(needle_table) {
        if let Ok(moves) = table::moves(label).try_into() {
            let turned = |symmetry| (Route::of(moves).under(symmetry), symmetry.board(&board));
            needles.extend(Symmetry::all().map(turned));
        }
    }
    needles
}

pub fn needle(request: &mut Request) -> Board {
    match request.moves {
        ..=ROUTE_MOVES => SHORT_NEEDLES.deal(request),
        _ => LONG_NEEDLES.deal(request),
    }
}

pub fn brink(request: &mut Request) -> Board {
    match request.moves {
        ..=ROUTE_MOVES => SHORT_BRINKS.deal(request),
        _ => LONG_BRINKS.deal(request),
    }
}

/// A needle or a brink with a few cells changed: new, and often still delicate.
pub fn near_miss(request: &mut Request) -> Board {
    let draw = *request.random.pick(&[needle as super::Draw, brink]);
    let board = draw(request);
    tweaked(&board, &mut request.random)
}

/// The boards of an opening make up for each other's blind spots, so all are turned alike.
/// Those too large for the side asked for give way to boards of the next opening.
pub fn opening(request: &mut Request) -> Option<Board> {
    let for_seed = &mut Random::new(OPENING, request.seed, 0);
    let first = OPENING_LENGTH * for_seed.below(OPENINGS.len() / OPENING_LENGTH);
    let (earlier, later) = OPENINGS.split_at(first);
    let room = request.side.unwrap_or(MAX_SIDE);
    let mut fitting = later
        .iter()
        .chain(earlier)
        .filter(|board| board.side() <= room);
    let board = Symmetry::nth(for_seed.below(8)).board(fitting.nth(request.index as usize)?);
    let side = request.side.unwrap_or(board.side());
    Some(disguised(&board, side, &mut request.random))
}

/// Boards by rising side, so that those which fit a side come first.
struct CaseStore(Vec<Board>);

impl CaseStore {
    fn of(boards: impl Iterator<Item = Board>) -> Self {
        let mut boards: Vec<_> = boards.collect();
        boards.sort_by_key(Board::side);
        Self(boards)
    }

    fn turned(text: &str, wanted: fn(&str) -> bool) -> Self {
        let turns = |board| Symmetry::all().map(move |symmetry| symmetry.board(&board));
        Self::of(labelled(text, wanted).flat_map(turns))
    }

    /// Deals every board that fits before any comes again, in an order set by the seed.
    fn deal(&self, request: &mut Request) -> Board {
        // A prime above any count of boards, so that its steps visit them all.
        const STRIDE: u64 = 2_654_435_761;
        let room = request.side.unwrap_or(MAX_SIDE);
        let count = self.0.partition_point(|board| board.side() <= room) as u64;
        if count == 0 {
            return ladder(request);
        }
        let first = Random::new("deal", request.seed, 0).below(count as usize) as u64;
        let board = &self.0[((first + request.index % count * STRIDE) % count) as usize];
        let widest = match request.random.below(10) {
            0 => MAX_SIDE,
            1 | 2 => MAX_SIDE.min(board.side() + 2),
            _ => board.side(),
        };
        let side = request.side_or(board.side(), widest);
        disguised(board, side, &mut request.random)
    }
}

fn labelled(text: &str, wanted: fn(&str) -> bool) -> impl Iterator<Item = Board> {
    table::entries(text).filter_map(move |(label, board)| wanted(label).then_some(board))
}

fn disguised(board: &Board, side: usize, random: &mut Random) -> Board {
    spread(&rescaled(board, random), side, random)
}
