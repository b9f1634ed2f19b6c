//! Random boards and random changes to boards, for the generators and for every search.

use std::ops::RangeInclusive;

use super::board::{Board, Cell, MAX_INPUT_TILE, Tile};
use super::symmetry::Symmetry;
use crate::model::Random;

pub fn tile_between(low: Tile, high: Tile, random: &mut Random) -> Tile {
    random.between(low.into(), high.into()) as Tile
}

pub fn any_cell(side: usize, random: &mut Random) -> Cell {
    (random.below(side), random.below(side))
}

/// The numbers below `count` in a random order.
pub fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..count).collect();
    for last in (1..count).rev() {
        numbers.swap(last, random.below(last + 1));
    }
    numbers
}

pub fn scattered(
    side: usize,
    tiles: RangeInclusive<Tile>,
    percent_empty: usize,
    random: &mut Random,
) -> Board {
    Board::from_fn(side, |_, _| {
        if random.percent(percent_empty) {
            0
        } else {
            tile_between(*tiles.start(), *tiles.end(), random)
        }
    })
}

/// `count` consecutive tiles, half the time starting from 2, which is easiest to read.
pub fn neighbouring_tiles(count: Tile, random: &mut Random) -> RangeInclusive<Tile> {
    let lowest = if random.percent(50) {
        1
    } else {
        tile_between(1, MAX_INPUT_TILE + 1 - count, random)
    };
    lowest..=lowest + count - 1
}

/// Puts one tile on an empty board, which would be invalid.
pub fn with_a_tile(mut board: Board, random: &mut Random) -> Board {
    if board.largest() == 0 {
        let cell = any_cell(board.side(), random);
        board[cell] = tile_between(1, MAX_INPUT_TILE, random);
    }
    board
}

pub fn reoriented(board: &Board, random: &mut Random) -> Board {
    Symmetry::nth(random.below(8)).board(board)
}

/// Favours the two ends of the range, where bugs that depend on values show.
pub fn rescaled(board: &Board, random: &mut Random) -> Board {
    let lowest = board.lowest_scale();
    let any = tile_between(lowest, MAX_INPUT_TILE, random);
    board.scaled(*random.pick(&[lowest, any, MAX_INPUT_TILE]))
}

/// Drops rows and columns, or inserts empty ones, which no move can notice.
pub fn resized(board: &Board, side: usize, random: &mut Random) -> Board {
    let (fewer, more) = (side.min(board.side()), side.max(board.side()));
    let [rows, columns] = [(); 2].map(|()| {
        let mut lines = shuffled(more.saturating_sub(2), random);
        lines.iter_mut().for_each(|inner| *inner += 1);
        // The borders stay borders.
        lines.splice(0..0, [more - 1, 0]);
        lines.truncate(fewer);
        lines.sort_unstable();
        lines
    });
    if side < board.side() {
        return with_a_tile(board.select(&rows, &columns), random);
    }
    let mut wider = Board::empty(side);
    for cell @ (row, column) in board.cells() {
        wider[(rows[row], columns[column])] = board[cell];
    }
    wider
}

/// Changes a few cells, mostly to tiles that could merge with one already there.
pub fn tweaked(board: &Board, random: &mut Random) -> Board {
    let tiles: Vec<_> = board.tiles().collect();
    let (side, mut new) = (board.side(), board.clone());
    for _ in 0..random.between(1, 3) {
        let (cell, other) = (any_cell(side, random), any_cell(side, random));
        match random.below(5) {
            0 => new[cell] = 0,
            1 => (new[cell], new[other]) = (new[other], new[cell]),
            _ => {
                let near = random.pick(&tiles) + tile_between(0, 2, random) - 1;
                new[cell] = near.min(MAX_INPUT_TILE);
            }
        }
    }
    if new.is_valid() { new } else { board.clone() }
}
