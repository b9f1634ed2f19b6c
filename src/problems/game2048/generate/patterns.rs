//! Lines on which a rule is easy to get wrong, planted in all four directions.

use super::Request;
use super::scatter::{neighbouring_tiles, scattered};
use crate::problems::game2048::board::{Board, Direction, Tile};

/// Tiles from the wall outwards; 1 stands for the board's smallest.
type Pattern = &'static [Tile];

const VALUES: Tile = 4;

pub fn chains(request: &mut Request) -> Board {
    let patterns: &[Pattern] = &[
        &[1, 1, 2],
        &[2, 2, 3],
        &[3, 3, 4],
        &[2, 0, 2, 3],
        &[2, 2, 0, 3],
        &[1, 1, 2, 3],
        &[1, 1, 2, 2],
        &[2, 2, 2, 2],
        &[3, 2, 2, 3],
        &[1, 1, 2, 3, 4],
    ];
    planted(request, patterns)
}

pub fn triples(request: &mut Request) -> Board {
    let patterns: &[Pattern] = &[
        &[1, 1, 1],
        &[2, 2, 2],
        &[3, 3, 3],
        &[2, 0, 2, 2],
        &[2, 2, 0, 2],
        &[2, 1, 1, 1],
        &[3, 3, 3, 4],
        &[1, 1, 1, 1, 1],
        &[2, 0, 2, 0, 2],
    ];
    planted(request, patterns)
}

pub fn gapped_pairs(request: &mut Request) -> Board {
    let patterns: &[Pattern] = &[
        &[2, 0, 2],
        &[3, 0, 3],
        &[4, 0, 4],
        &[3, 1, 3],
        &[3, 4, 3],
        &[4, 2, 4],
        &[3, 0, 0, 3],
        &[3, 0, 1, 3],
        &[4, 1, 1, 4],
        &[2, 0, 0, 0, 2],
    ];
    planted(request, patterns)
}

fn planted(request: &mut Request, patterns: &[Pattern]) -> Board {
    let side = request.side_or(3, 6);
    let random = &mut request.random;
    let tiles = neighbouring_tiles(VALUES, random);
    let shift = tiles.start() - 1;
    let mut board = scattered(side, tiles, random.between(30, 90), random);
    let fitting: Vec<_> = patterns.iter().filter(|line| line.len() <= side).collect();
    for _ in 0..random.between(1, side) {
        let pattern = match fitting.len() {
            0 => &random.pick(patterns)[..side],
            _ => random.pick(&fitting),
        };
        let direction = *random.pick(&Direction::ALL);
        let line = random.below(side);
        let start = random.between(0, side - pattern.len());
        for (depth, &tile) in (start..).zip(pattern) {
            board[direction.cell(side, line, depth)] = if tile == 0 { 0 } else { tile + shift };
        }
    }
    board
}
