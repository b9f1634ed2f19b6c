//! Boards with no empty cell: some where nearly everything merges, some where nothing does.

use super::scatter::{neighbouring_tiles, scattered};
use super::{Request, any_cell, tile_between};
use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, MAX_SIDE, Tile};

pub fn full(request: &mut Request) -> Board {
    let side = request.side.unwrap_or(MAX_SIDE);
    let random = &mut request.random;
    if request.index.is_multiple_of(4) {
        // The largest answer; a few smaller tiles keep later boards new.
        let mut board = Board::from_fn(side, |_, _| MAX_INPUT_TILE);
        for _ in 0..request.index.min(side as u64) {
            board[any_cell(side, random)] = tile_between(1, MAX_INPUT_TILE, random);
        }
        return board;
    }
    let tiles = neighbouring_tiles(tile_between(2, 6, random), random);
    scattered(side, tiles, 0, random)
}

pub fn frozen(request: &mut Request) -> Board {
    let (side, position) = match request.side {
        Some(side) => (side, (request.index % (side * side) as u64) as usize),
        None => nth_position(request.index),
    };
    let peak = (position / side, position % side);
    frozen_around(side, peak, &mut request.random)
}

/// For the mix, which has too few turns to go through every position: mostly small boards, with
/// the largest tile mostly on a border.
pub fn frozen_anywhere(request: &mut Request) -> Board {
    let (low, high) =
        *request
            .random
            .pick(&[(2, 4), (2, 6), (2, 6), (7, MAX_SIDE), (MAX_SIDE, MAX_SIDE)]);
    let side = request.side_or(low, high);
    let random = &mut request.random;
    // Corners, edges and the inside each get a fair share, whatever the side.
    let mut place = || {
        let inner = (1 + random.below(side.saturating_sub(2))).min(side - 1);
        *random.pick(&[0, inner, inner, side - 1])
    };
    let peak = (place(), place());
    frozen_around(side, peak, random)
}

/// Counts through the cells of side 1, then of side 2, and so on, and starts again after 20.
fn nth_position(index: u64) -> (usize, usize) {
    let cells: usize = (1..=MAX_SIDE).map(|side| side * side).sum();
    let (mut side, mut position) = (1, (index % cells as u64) as usize);
    while position >= side * side {
        position -= side * side;
        side += 1;
    }
    (side, position)
}

/// A full board with no equal neighbours, whose one largest tile is at `peak`.
pub fn frozen_around(side: usize, peak: (usize, usize), random: &mut Random) -> Board {
    // Two neighbours can rule out two values, so three must lie below the peak.
    let largest = tile_between(if side == 1 { 1 } else { 4 }, MAX_INPUT_TILE, random);
    let mut board = Board::empty(side);
    for row in 0..side {
        for column in 0..side {
            let above: Tile = row.checked_sub(1).map_or(0, |row| board[(row, column)]);
            let before = column.checked_sub(1).map_or(0, |left| board[(row, left)]);
            board[(row, column)] = loop {
                if (row, column) == peak {
                    break largest;
                }
                let tile = tile_between(1, largest - 1, random);
                if tile != above && tile != before {
                    break tile;
                }
            };
        }
    }
    board
}
