//! Ways to make a board smaller, and the greedy descent that applies them.

use std::convert::Infallible;

use crate::problems::game2048::board::{Board, Cell, Direction, Tile};
use crate::problems::game2048::plain;

/// The side that typical counterexamples shrink to.
pub const TYPICAL_SIDE: usize = 4;

/// Proposes boards. They need not be valid, or even smaller.
pub type Pass = fn(&Board) -> Vec<Board>;

/// Large changes come first, so that the many small ones run on a board that is already small.
pub const ALL: &[Pass] = &[
    corners_only,
    fewer_lines,
    lower_scale,
    cleared_areas,
    without_a_value,
    without_a_tile,
    moved,
    joined_pairs,
    halved_tiles,
];

/// With more tiles than this, passes by area pay off, and passes by pair cost too many runs.
const FEW_TILES: usize = 12;

/// Applies every pass until none helps. `first_accepted` is given valid boards that are smaller
/// than the best so far, and gives the place of the one to go on from.
pub fn descend<E>(
    mut best: Board,
    passes: &[Pass],
    mut first_accepted: impl FnMut(&[Board]) -> Result<Option<usize>, E>,
) -> Result<Board, E> {
    loop {
        let before = best.sort_key();
        for pass in passes {
            // A candidate that was just rejected is rarely accepted after one change, so skip it.
            let mut from = 0;
            loop {
                let key = best.sort_key();
                let (places, mut boards): (Vec<_>, Vec<_>) = (pass(&best).into_iter().enumerate())
                    .filter(|(at, board)| *at >= from && board.is_valid() && board.sort_key() < key)
                    .unzip();
                let Some(at) = first_accepted(&boards)? else {
                    break;
                };
                (best, from) = (boards.swap_remove(at), places[at]);
            }
        }
        if best.sort_key() == before {
            return Ok(best);
        }
    }
}

/// Descends for as long as `holds` stays true.
pub fn simplified(board: Board, mut holds: impl FnMut(&Board) -> bool) -> Board {
    let Ok(best) =
        descend::<Infallible>(board, ALL, |boards| Ok(boards.iter().position(&mut holds)));
    best
}

/// A bug that needs a large board is often about its size alone, and shows on a nearly empty one.
fn corners_only(board: &Board) -> Vec<Board> {
    if board.side() <= TYPICAL_SIDE {
        return Vec::new();
    }
    let (empty, end) = (Board::empty(board.side()), board.side() - 1);
    let singles = [(end, end), (0, 0)].map(|corner| empty.with([corner], 1));
    let pairs = [(end, 0), (0, end)].map(|corner| empty.with([corner, (end, end)], 1));
    [singles, pairs].concat()
}

/// Drops a band of rows and a band of columns, wide bands first.
fn fewer_lines(board: &Board) -> Vec<Board> {
    let side = board.side();
    let mut boards = vec![board.without_empty_lines()];
    let widths = std::iter::successors(Some(side / 2), |width| Some(width / 2));
    for width in widths.take_while(|&width| width > 0) {
        let kept = side - width;
        let mut starts = vec![(kept / 2, kept / 2), (kept, kept), (0, 0)];
        if width == 1 {
            let mut emptiest: Vec<_> = board.cells().collect();
            emptiest.sort_by_cached_key(|&cell| tiles_on_cross(board, cell));
            starts.extend(emptiest.into_iter().take(4));
            starts.extend([(0, kept), (kept, 0)]);
        }
        boards.extend(starts.into_iter().map(|(top, left)| {
            let skip = |at, start| if at < start { at } else { at + width };
            Board::from_fn(kept, |row, column| {
                board[(skip(row, top), skip(column, left))]
            })
        }));
    }
    boards
}

fn tiles_on_cross(board: &Board, (row, column): Cell) -> usize {
    let cross = (0..board.side()).flat_map(|at| [(row, at), (at, column)]);
    cross.filter(|&cell| board[cell] != 0).count()
}

/// Closes the gaps between the values in use, all at once and then one at a time.
fn lower_scale(board: &Board) -> Vec<Board> {
    let values = values(board);
    let rank = |tile| values.partition_point(|&value| value <= tile) as Tile;
    let mut boards = vec![board.map(rank)];
    for &least in &values {
        let below = values.iter().copied().filter(|&value| value < least).max();
        let room = least - below.unwrap_or(0) - 1;
        for drop in [room, room.saturating_sub(1), room / 2, 1] {
            if drop < least {
                boards.push(board.map(|tile| if tile >= least { tile - drop } else { tile }));
            }
        }
    }
    boards
}

/// Empties halves of the tiles, then quarters and so on, counted by rows and by columns.
fn cleared_areas(board: &Board) -> Vec<Board> {
    let by_rows: Vec<_> = tiles(board).collect();
    let count = by_rows.len();
    if count <= FEW_TILES {
        return Vec::new();
    }
    let mut by_columns = by_rows.clone();
    by_columns.sort_by_key(|&(row, column)| (column, row));
    let mut boards = Vec::new();
    for parts in [2, 4, 8, 16].into_iter().filter(|parts| 3 * parts <= count) {
        for part in 0..parts {
            let area = part * count / parts..(part + 1) * count / parts;
            boards.extend(
                [&by_rows, &by_columns]
                    .map(|order| board.with(order[area.clone()].iter().copied(), 0)),
            );
        }
    }
    boards
}

fn without_a_value(board: &Board) -> Vec<Board> {
    let without = |value| board.map(|tile| if tile == value { 0 } else { tile });
    values(board).into_iter().map(without).collect()
}

pub fn without_a_tile(board: &Board) -> Vec<Board> {
    tiles(board).map(|cell| board.with([cell], 0)).collect()
}

/// A move that merges leaves fewer tiles, and often the same bug ahead.
fn moved(board: &Board) -> Vec<Board> {
    Direction::ALL.map(|to| plain::moved(board, to)).into()
}

/// Puts one tile in place of two equal neighbours.
fn joined_pairs(board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    if tiles(board).count() > FEW_TILES {
        return boards;
    }
    for one @ (row, column) in tiles(board) {
        for other in [(row, column + 1), (row + 1, column)] {
            if other.0.max(other.1) < board.side() && board[other] == board[one] {
                let joined = |kept, gone| board.with([kept], board[one] + 1).with([gone], 0);
                boards.extend([joined(one, other), joined(other, one)]);
            }
        }
    }
    boards
}

fn halved_tiles(board: &Board) -> Vec<Board> {
    let large = tiles(board).filter(|&cell| board[cell] > 1);
    large
        .map(|cell| board.with([cell], board[cell] - 1))
        .collect()
}

fn tiles(board: &Board) -> impl Iterator<Item = Cell> {
    board.cells().filter(|&cell| board[cell] != 0)
}

/// The distinct tiles, rising.
fn values(board: &Board) -> Vec<Tile> {
    let mut values: Vec<_> = board.tiles().collect();
    values.sort_unstable();
    values.dedup();
    values
}
