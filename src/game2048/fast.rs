//! The solver that every command uses.

use super::board::{Board, Direction, Tile};
use super::plain;

/// The largest tile reachable in at most `moves` moves.
pub fn best_tile(board: &Board, moves: usize) -> Tile {
    if moves == 0 {
        return board.largest();
    }
    // A move that changes nothing only wastes a turn.
    let children = Direction::ALL
        .into_iter()
        .map(|direction| plain::moved(board, direction));
    let answers = children
        .filter(|child| child != board)
        .map(|child| best_tile(&child, moves - 1));
    answers.max().unwrap_or_else(|| board.largest())
}
