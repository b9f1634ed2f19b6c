//! Lines on which a rule is easy to get wrong, planted in all four directions.

use super::request::Request;
use crate::problems::game2048::board::{Board, Direction, Tile};
use crate::problems::game2048::random::{neighbouring_tiles, scattered};

const VALUES: Tile = 4;

pub fn chains(request: &mut Request) -> Board {
    planted(request, "112 223 334 2023 2203 1123 1122 2222 3223 11234")
}

pub fn triples(request: &mut Request) -> Board {
    planted(request, "111 222 333 2022 2202 2111 3334 11111 20202")
}

pub fn gapped_pairs(request: &mut Request) -> Board {
    planted(request, "202 303 404 313 343 424 3003 3013 4114 20002")
}

/// A pattern has a digit for each cell from the wall outwards: 0 is empty, 1 the smallest tile.
fn planted(request: &mut Request, patterns: &str) -> Board {
    let patterns: Vec<_> = patterns.split(' ').map(str::as_bytes).collect();
    let side = request.side_or(3, 6);
    let random = &mut request.random;
    let tiles = neighbouring_tiles(VALUES, random);
    let shift = tiles.start() - 1;
    let mut board = scattered(side, tiles, random.between(30, 90), random);
    let fitting: Vec<_> = patterns.iter().filter(|line| line.len() <= side).collect();
    for _ in 0..random.between(1, side) {
        let pattern = match fitting.len() {
            0 => &random.pick(&patterns)[..side],
            _ => random.pick(&fitting),
        };
        let direction = *random.pick(&Direction::ALL);
        let line = random.below(side);
        let start = random.between(0, side - pattern.len());
        for (depth, digit) in (start..).zip(pattern) {
            let tile = digit - b'0';
            board[direction.cell(side, line, depth)] = if tile == 0 { 0 } else { tile + shift };
        }
    }
    board
}
