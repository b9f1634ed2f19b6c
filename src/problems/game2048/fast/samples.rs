//! The boards on which the solver is tested, which include tiles that only a game can make.

use crate::model::Random;
use crate::problems::game2048::board::{Board, Tile};
use crate::problems::game2048::random::{any_cell, scattered, tile_between};

/// The largest tile of a 12094 game.
pub const MAX_TILE: Tile = 18;

/// Takes turns among the families: uniform, few values, sparse, full, near-frozen, mid-game.
pub fn boards(purpose: &str, side: usize, count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(move |index| {
        let random = &mut Random::new(purpose, side as u64, index);
        let (tiles, percent_empty) = match index % 6 {
            0 => (0..=10, 0),
            1 => (1..=tile_between(2, 4, random), random.between(0, 40)),
            2 => (1..=tile_between(2, 10, random), random.between(60, 95)),
            3 => (1..=tile_between(1, 10, random), 0),
            4 => return near_frozen(side, random),
            _ => (tile_between(12, 17, random)..=MAX_TILE, 20),
        };
        scattered(side, tiles, percent_empty, random)
    })
}

fn near_frozen(side: usize, random: &mut Random) -> Board {
    let values = random.between(2, 5);
    let mut board = Board::from_fn(side, |row, column| (1 + (row + column) % values) as Tile);
    for _ in 0..random.between(0, 3) {
        board[any_cell(side, random)] = random.below(values + 1) as Tile;
    }
    board
}
