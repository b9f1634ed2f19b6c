//! Changes that make a new board and keep what every sequence of moves does to it.

use super::{shuffled, tile_between};
use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, Tile};

/// Multiplies or divides every tile by the same power of two, so that `largest` is the largest.
pub fn scaled(board: &Board, largest: Tile) -> Board {
    let was = board.largest();
    Board::from_fn(board.side(), |row, column| match board[(row, column)] {
        0 => 0,
        tile => tile + largest - was,
    })
}

/// The least that the largest tile can be scaled to.
pub fn lowest_scale(board: &Board) -> Tile {
    board.largest() + 1 - board.tiles().min().unwrap_or(1)
}

/// Favours the two ends of the range, where faults of value are.
pub fn rescaled(board: &Board, random: &mut Random) -> Board {
    let lowest = lowest_scale(board);
    let any = tile_between(lowest, MAX_INPUT_TILE, random);
    scaled(board, *random.pick(&[lowest, any, MAX_INPUT_TILE]))
}

/// Inserts empty rows and columns, which no move can notice, leaving the old borders outermost.
pub fn spread(board: &Board, side: usize, random: &mut Random) -> Board {
    let mut places = || {
        let mut places = vec![side - 1, 0];
        let inner = shuffled(side.saturating_sub(2), random);
        places.extend(inner.into_iter().map(|place| place + 1));
        places.truncate(board.side());
        places.sort_unstable();
        places
    };
    let (rows, columns) = (places(), places());
    let mut wider = Board::empty(side);
    for (&row, tiles) in rows.iter().zip(board.rows()) {
        for (&column, &tile) in columns.iter().zip(tiles) {
            wider[(row, column)] = tile;
        }
    }
    wider
}

/// Takes out as many empty rows and columns as a square allows.
pub fn squeezed(board: &Board) -> Board {
    let lines = 0..board.side();
    let used = |cell: fn(usize, usize) -> (usize, usize)| -> Vec<usize> {
        let occupied = |&line: &usize| lines.clone().any(|at| board[cell(line, at)] != 0);
        lines.clone().filter(occupied).collect()
    };
    let (rows, columns) = (used(|row, at| (row, at)), used(|column, at| (at, column)));
    Board::from_fn(rows.len().max(columns.len()).max(1), |row, column| {
        let cell = rows.get(row).zip(columns.get(column));
        cell.map_or(0, |(&row, &column)| board[(row, column)])
    })
}
