//! Boards that owe nothing to the find, since a large board rarely wears down to a small one.

use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, Tile};
use crate::problems::game2048::generate::GENERATORS;
use crate::problems::game2048::mistakes::traps;

/// How many boards of each side are drawn for a fault that the traps miss.
const DRAWS: [(usize, u64); 6] = [(4, 50), (5, 24), (6, 10), (7, 4), (8, 4), (12, 2)];

/// The boards most likely to catch a fault, by rising side.
pub fn likeliest(moves: usize, below: usize) -> impl Iterator<Item = Board> {
    let single = [1, MAX_INPUT_TILE].map(|tile| Board::from_fn(1, |_, _| tile));
    single
        .into_iter()
        .chain((2..below).flat_map(move |side| traps(moves, side)))
}

/// Further batches, by rising side.
pub fn further(moves: usize, below: usize) -> impl Iterator<Item = Vec<Board>> {
    let sides = DRAWS.into_iter().filter(move |&(side, _)| side < below);
    let batches =
        sides.map(move |(side, count)| (0..count).map(|index| drawn(moves, side, index)).collect());
    std::iter::once(frozen()).chain(batches)
}

pub fn drawn(moves: usize, side: usize, index: u64) -> Board {
    GENERATORS[0].board(moves, 0, index, Some(side))
}

/// Nothing can move, so only these catch a program that overlooks a cell when it reads the answer.
fn frozen() -> Vec<Board> {
    let with_peak = |peak| {
        Board::from_fn(3, |row, column| match 3 * row + column {
            at if at == peak => 3,
            at => 1 + at as Tile % 2,
        })
    };
    (0..9).map(with_peak).collect()
}
