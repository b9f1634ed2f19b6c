//! Generators that take their boards from the tables, and rescale and widen them.

use std::sync::LazyLock;

use super::ladder::ladder;
use super::request::{Generate, Request};
use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, MAX_SIDE};
use crate::problems::game2048::random::{rescaled, resized, tweaked};
use crate::problems::game2048::route::ROUTE_MOVES;
use crate::problems::game2048::symmetry::Symmetry;
use crate::problems::game2048::tables::{self, ELEVENTH_MOVE, OPENING_LENGTH};

/// For five moves, and for ten.
static NEEDLES: LazyLock<[Vec<Board>; 2]> = LazyLock::new(|| {
    let long = in_every_orientation(tables::NEEDLES, |label| label.len() > ROUTE_MOVES);
    [tables::route_needles().into_values().collect(), long].map(by_side)
});
static BRINKS: LazyLock<[Vec<Board>; 2]> = LazyLock::new(|| {
    [false, true].map(|is_long| {
        by_side(in_every_orientation(tables::BRINKS, |label| {
            (label == ELEVENTH_MOVE) == is_long
        }))
    })
});
static COMEBACKS: LazyLock<[Vec<Board>; 2]> =
    LazyLock::new(|| [5, 10].map(|moves| tables::comebacks(moves).collect()));
static OPENINGS: LazyLock<Vec<Board>> =
    LazyLock::new(|| tables::labelled(tables::OPENINGS, |_| true).collect());

pub fn needle(request: &mut Request) -> Board {
    next_of(&NEEDLES, request)
}

pub fn brink(request: &mut Request) -> Board {
    next_of(&BRINKS, request)
}

/// Each board comes twice running, with its winning move on either axis. Whichever direction a
/// program tries first is then a losing move on one of the two.
pub fn comeback(request: &mut Request) -> Board {
    let boards = fitting_comebacks(request);
    if boards.is_empty() {
        return ladder(request);
    }
    let (pair, count) = (request.index / 2, boards.len() as u64);
    // The first four symmetries keep the axes, and the last four swap them.
    let symmetry = Symmetry::nth(4 * (request.index % 2) as usize + request.random.below(4));
    let board = symmetry.board(boards[(pair % count) as usize]);
    let (side, random) = (request.side.unwrap_or(board.side()), &mut request.random);
    // The first round has the largest tiles, for programs that stop at a fixed answer.
    let board = match pair < count {
        true => board.scaled(MAX_INPUT_TILE),
        false => rescaled(&board, random),
    };
    resized(&board, side, random)
}

/// How many boards `comeback` gives before it starts again.
pub fn comeback_count(request: &Request) -> u64 {
    2 * fitting_comebacks(request).len() as u64
}

fn fitting_comebacks(request: &Request) -> Vec<&'static Board> {
    let boards = &COMEBACKS[usize::from(request.moves > ROUTE_MOVES)];
    let room = request.side.unwrap_or(MAX_SIDE);
    boards.iter().filter(|board| board.side() <= room).collect()
}

/// A needle or a brink with a few cells changed: it is new, and often still hard.
pub fn near_miss(request: &mut Request) -> Board {
    let generate = *request.random.pick(&[needle as Generate, brink]);
    tweaked(&generate(request), &mut request.random)
}

/// The boards of an opening each catch what the others miss, so all are rotated alike.
/// Those too large for the side asked for give way to boards of the next opening.
pub fn opening(request: &mut Request) -> Option<Board> {
    let for_seed = &mut Random::new("opening", request.seed, 0);
    let first = OPENING_LENGTH * for_seed.below(OPENINGS.len() / OPENING_LENGTH);
    let (earlier, later) = OPENINGS.split_at(first);
    let room = request.side.unwrap_or(MAX_SIDE);
    let mut fitting = later
        .iter()
        .chain(earlier)
        .filter(|board| board.side() <= room);
    let board = Symmetry::nth(for_seed.below(8)).board(fitting.nth(request.index as usize)?);
    let side = request.side.unwrap_or(board.side());
    let random = &mut request.random;
    Some(resized(&rescaled(&board, random), side, random))
}

/// Gives every board that fits before any comes again, in an order set by the seed.
fn next_of(sets: &[Vec<Board>; 2], request: &mut Request) -> Board {
    // A prime above any count of boards, so that its steps visit them all.
    const STRIDE: u64 = 2_654_435_761;
    let boards = &sets[usize::from(request.moves > ROUTE_MOVES)];
    let room = request.side.unwrap_or(MAX_SIDE);
    let count = boards.partition_point(|board| board.side() <= room) as u64;
    if count == 0 {
        return ladder(request);
    }
    let first = Random::new("deal", request.seed, 0).below(count as usize) as u64;
    let board = &boards[((first + request.index % count * STRIDE) % count) as usize];
    let widest = match request.random.below(10) {
        0 => MAX_SIDE,
        1 | 2 => MAX_SIDE.min(board.side() + 2),
        _ => board.side(),
    };
    let side = request.side_or(board.side(), widest);
    let random = &mut request.random;
    resized(&rescaled(board, random), side, random)
}

fn in_every_orientation(table: &str, wanted: impl Fn(&str) -> bool) -> Vec<Board> {
    tables::labelled(table, wanted)
        .flat_map(|board| Symmetry::all().map(move |symmetry| symmetry.board(&board)))
        .collect()
}

fn by_side(mut boards: Vec<Board>) -> Vec<Board> {
    boards.sort_by_key(Board::side);
    boards
}
