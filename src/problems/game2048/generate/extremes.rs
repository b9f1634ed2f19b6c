//! Boards with no empty cell: some where nearly everything merges, some where nothing does.

use super::request::Request;
use crate::model::Random;
use crate::problems::game2048::board::{Board, Cell, MAX_INPUT_TILE, MAX_SIDE};
use crate::problems::game2048::random::{any_cell, neighbouring_tiles, scattered, tile_between};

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

/// For the mix, which has too few frozen boards to go through every position: mostly small boards, with
/// the largest tile mostly on a border.
pub fn frozen_anywhere(request: &mut Request) -> Board {
    let ranges = [(2, 4), (2, 6), (2, 6), (7, MAX_SIDE), (MAX_SIDE, MAX_SIDE)];
    let (low, high) = *request.random.pick(&ranges);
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
pub fn frozen_around(side: usize, peak: Cell, random: &mut Random) -> Board {
    // Two neighbours can rule out two values, so three must lie below the peak.
    let largest = tile_between(if side == 1 { 1 } else { 4 }, MAX_INPUT_TILE, random);
    let mut last_row = vec![0; side];
    Board::from_fn(side, |row, column| {
        let (above, before) = (last_row[column], last_row[column.saturating_sub(1)]);
        let mut tile = if (row, column) == peak { largest } else { 0 };
        while [0, above, before].contains(&tile) {
            tile = tile_between(1, largest - 1, random);
        }
        last_row[column] = tile;
        tile
    })
}
