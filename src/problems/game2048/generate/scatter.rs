//! Tiles dropped at random.

use super::request::Request;
use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, MAX_SIDE};
use crate::problems::game2048::random::{any_cell, neighbouring_tiles, scattered, tile_between};

pub fn uniform(request: &mut Request) -> Board {
    let side = request.side_or(1, MAX_SIDE);
    Board::from_fn(side, |_, _| {
        tile_between(0, MAX_INPUT_TILE, &mut request.random)
    })
}

pub fn few_values(request: &mut Request) -> Board {
    let side = request.side_or(3, 6);
    let random = &mut request.random;
    let tiles = neighbouring_tiles(tile_between(2, 4, random), random);
    scattered(side, tiles, random.between(0, 40), random)
}

pub fn tiny(request: &mut Request) -> Board {
    let random = &mut request.random;
    // There are only ten boards of side 1.
    let side = request
        .side
        .unwrap_or(*random.pick(&[1, 2, 2, 2, 3, 3, 3, 3]));
    let tiles = neighbouring_tiles(tile_between(1, 5, random), random);
    scattered(side, tiles, random.between(0, 50), random)
}

pub fn sparse(request: &mut Request) -> Board {
    let side = request.side_or(3, 12);
    let random = &mut request.random;
    let tiles = neighbouring_tiles(tile_between(1, 5, random), random);
    let mut board = Board::empty(side);
    for _ in 0..random.between(2, side + 3) {
        board[any_cell(side, random)] = tile_between(*tiles.start(), *tiles.end(), random);
    }
    board
}
