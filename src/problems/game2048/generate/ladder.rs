//! Boards whose large tiles, such as 2 2 4 8 16, can only be merged one move at a time.

use super::request::Request;
use super::rewind::Rewind;
use crate::model::Random;
use crate::problems::game2048::board::{Board, Direction, MAX_INPUT_TILE, MAX_SIDE, Tile};
use crate::problems::game2048::random::{rescaled, scattered, tile_between};

const TRIES_PER_MOVE: usize = 6;

/// Played backwards from one tile, for every move allowed and sometimes one more.
pub fn ladder(request: &mut Request) -> Board {
    let side = request.side_or(4, 7);
    let random = &mut request.random;
    let moves = request.moves + usize::from(random.percent(30));
    let rungs = (2..=MAX_INPUT_TILE + 1).rev().take(moves);
    let mut direction = *random.pick(&Direction::ALL);
    let mut board = Board::empty(side);
    board[direction.cell(side, 0, 0)] = MAX_INPUT_TILE + 1;
    for (step, rung) in rungs.clone().enumerate() {
        let is_first_move = step + 1 == rungs.len();
        let split = (0..TRIES_PER_MOVE).find_map(|_| {
            let earlier = *random.pick(&Direction::ALL);
            let rewind = Rewind {
                direction,
                earlier: (!is_first_move).then_some(earlier),
                fillers: 1..=3,
            };
            Some((with_one_split(&board, &rewind, rung, random)?, earlier))
        });
        let Some(split) = split else { break };
        (board, direction) = split;
    }
    rescaled(&board, random)
}

fn with_one_split(
    board: &Board,
    rewind: &Rewind,
    rung: Tile,
    random: &mut Random,
) -> Option<Board> {
    let chosen = random.below(board.tiles().filter(|&tile| tile == rung).count());
    let mut met = 0;
    let is_chosen = |tile, _: &mut Random| {
        met += usize::from(tile == rung);
        tile == rung && met == chosen + 1
    };
    rewind.before(board, is_chosen, random)
}

/// A ladder by the last row and column of a crowd of small tiles. Whether its tiles meet depends
/// on every merge in their long lines.
pub fn crowd(request: &mut Request) -> Board {
    let any_side = request.random.between(7, MAX_SIDE);
    let random = &mut request.random;
    let side = request.side.unwrap_or(*random.pick(&[any_side, MAX_SIDE]));
    let smaller = 1..=tile_between(2, 5, random);
    let mut board = scattered(side, smaller, *random.pick(&[0, 0, 10, 40, 80]), random);
    let reach = [3, 5, side].map(|reach| reach.min(side));
    let (height, width) = (*random.pick(&reach), *random.pick(&reach));
    let lowest = MAX_INPUT_TILE - tile_between(1, 3, random);
    for tile in (lowest..=MAX_INPUT_TILE).chain([lowest]) {
        for _ in 0..random.between(1, 2) {
            let mut cell = [random.below(height), random.below(width)];
            if random.percent(50) {
                cell[random.below(2)] = 0;
            }
            board[(side - 1 - cell[0], side - 1 - cell[1])] = tile;
        }
    }
    board
}
