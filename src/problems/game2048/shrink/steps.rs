//! Ways to make one board smaller. What they give need not be valid, or even smaller.

use std::ops::Range;

use super::TYPICAL_SIDE;
use crate::problems::game2048::board::{Board, Direction, Tile};
use crate::problems::game2048::plain;

pub type Step = fn(&Board) -> Vec<Board>;

/// The boldest first, so that the many small steps run on a board that is already small.
pub const ALL: [Step; 9] = [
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

/// With more tiles than this, steps by area pay off, and steps by pair cost too many runs.
const FEW_TILES: usize = 12;

/// A fault that needs a large board is often about its size alone, and shows on a nearly empty one.
fn corners_only(board: &Board) -> Vec<Board> {
    if board.side() <= TYPICAL_SIDE {
        return Vec::new();
    }
    let (empty, end) = (Board::empty(board.side()), board.side() - 1);
    let singles = [(end, end), (0, 0)].map(|corner| changed(&empty, [(corner, 1)]));
    let pairs = [(end, 0), (0, end)].map(|corner| changed(&empty, [(corner, 1), ((end, end), 1)]));
    [singles, pairs].concat()
}

/// Drops a band of rows and a band of columns, wide bands first.
fn fewer_lines(board: &Board) -> Vec<Board> {
    let side = board.side();
    let mut boards = Vec::from_iter(without_empty_lines(board));
    let widths = std::iter::successors(Some(side / 2), |width| Some(width / 2));
    for width in widths.take_while(|&width| width > 0) {
        let kept = side - width;
        let mut starts = vec![(kept / 2, kept / 2), (kept, kept), (0, 0)];
        if width == 1 {
            let mut emptiest: Vec<_> = cells(side).collect();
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

fn without_empty_lines(board: &Board) -> Option<Board> {
    let lines = || 0..board.side();
    let rows: Vec<_> = lines()
        .filter(|&row| lines().any(|at| board[(row, at)] != 0))
        .collect();
    let columns: Vec<_> = lines()
        .filter(|&column| lines().any(|at| board[(at, column)] != 0))
        .collect();
    let side = rows.len().max(columns.len());
    (side > 0).then(|| {
        Board::from_fn(side, |row, column| {
            let cell = rows.get(row).zip(columns.get(column));
            cell.map_or(0, |(&row, &column)| board[(row, column)])
        })
    })
}

fn tiles_on_cross(board: &Board, (row, column): (usize, usize)) -> usize {
    let cross = (0..board.side()).flat_map(|at| [(row, at), (at, column)]);
    cross.filter(|&cell| board[cell] != 0).count()
}

/// Closes the gaps between the values in use, all at once and then one at a time.
fn lower_scale(board: &Board) -> Vec<Board> {
    let values = values(board);
    let rank = |tile| values.partition_point(|&value| value <= tile) as Tile;
    let mut boards = vec![mapped(board, rank)];
    for &least in &values {
        let below = values.iter().copied().filter(|&value| value < least).max();
        let room = least - below.unwrap_or(0) - 1;
        for drop in [room, room.saturating_sub(1), room / 2, 1] {
            if drop < least {
                boards.push(mapped(board, |tile| {
                    if tile >= least { tile - drop } else { tile }
                }));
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
    let cleared = |order: &[(usize, usize)], area: Range<usize>| {
        changed(board, order[area].iter().map(|&cell| (cell, 0)))
    };
    let mut boards = Vec::new();
    for parts in [2, 4, 8, 16].into_iter().filter(|parts| 3 * parts <= count) {
        for part in 0..parts {
            let area = part * count / parts..(part + 1) * count / parts;
            boards.extend([&by_rows, &by_columns].map(|order| cleared(order, area.clone())));
        }
    }
    boards
}

fn without_a_value(board: &Board) -> Vec<Board> {
    let without = |value| mapped(board, |tile| if tile == value { 0 } else { tile });
    values(board).into_iter().map(without).collect()
}

fn without_a_tile(board: &Board) -> Vec<Board> {
    tiles(board)
        .map(|cell| changed(board, [(cell, 0)]))
        .collect()
}

/// A move that merges leaves fewer tiles, and often the same trouble ahead.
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
                let joined = |kept, gone| changed(board, [(kept, board[one] + 1), (gone, 0)]);
                boards.extend([joined(one, other), joined(other, one)]);
            }
        }
    }
    boards
}

fn halved_tiles(board: &Board) -> Vec<Board> {
    let large = tiles(board).filter(|&cell| board[cell] > 1);
    large
        .map(|cell| changed(board, [(cell, board[cell] - 1)]))
        .collect()
}

fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side * side).map(move |at| (at / side, at % side))
}

fn tiles(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    cells(board.side()).filter(|&cell| board[cell] != 0)
}

/// The distinct tiles, rising.
fn values(board: &Board) -> Vec<Tile> {
    let mut values: Vec<_> = board.tiles().collect();
    values.sort_unstable();
    values.dedup();
    values
}

fn mapped(board: &Board, map: impl Fn(Tile) -> Tile) -> Board {
    Board::from_fn(board.side(), |row, column| map(board[(row, column)]))
}

fn changed(board: &Board, changes: impl IntoIterator<Item = ((usize, usize), Tile)>) -> Board {
    let mut board = board.clone();
    for (cell, tile) in changes {
        board[cell] = tile;
    }
    board
}
