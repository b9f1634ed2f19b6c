//! Sequences of moves to draw: a shortest one that reaches a board's answer, or the user's own.

use super::board::{Board, Direction, tile_value};
use super::fast::best_tile;
use super::findings::{PlayedMove, Playthrough, Walkthrough};
use super::plain;

pub fn walkthrough(start: &Board, moves: usize) -> Walkthrough {
    let answer = best_tile(start, moves);
    let needed = (0..moves).find(|&fewer| best_tile(start, fewer) == answer);
    let (mut board, mut route) = (start.clone(), Vec::new());
    for left_after in (0..needed.unwrap_or(moves)).rev() {
        let mut options = Direction::ALL
            .into_iter()
            .map(|to| (to, plain::moved(&board, to)));
        let best = options.find(|(_, after)| best_tile(after, left_after) == answer);
        let (direction, after) = best.expect("some move keeps the answer within reach");
        route.push(direction);
        board = after;
    }
    playthrough(start, &route, moves).walkthrough
}

/// Plays `route`, which may be longer than the `moves` that the problem allows.
pub fn playthrough(start: &Board, route: &[Direction], moves: usize) -> Playthrough {
    let (mut board, mut steps) = (start.clone(), Vec::new());
    for &direction in route {
        let mut merged = Vec::new();
        board = plain::play(&board, direction, |cell| merged.push(cell));
        steps.push(PlayedMove {
            direction: direction.letter(),
            board: board.grid(),
            merged,
        });
    }
    let answer = tile_value(best_tile(start, moves));
    Playthrough {
        walkthrough: Walkthrough {
            start: start.grid(),
            steps,
            answer,
        },
        largest: tile_value(board.largest()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_no_more_moves_than_it_needs() {
        assert_eq!(walkthrough(&Board::of("2 4 / 8 2"), 5).steps, []);
        let steps = walkthrough(&Board::of("4 0 0 / 0 0 0 / 0 2 2"), 5).steps;
        assert_eq!(
            steps,
            [
                PlayedMove {
                    direction: 'L',
                    board: Board::of("4 0 0 / 0 0 0 / 4 0 0").grid(),
                    merged: vec![(2, 0)]
                },
                PlayedMove {
                    direction: 'U',
                    board: Board::of("8 0 0 / 0 0 0 / 0 0 0").grid(),
                    merged: vec![(0, 0)]
                },
            ]
        );
    }
}
