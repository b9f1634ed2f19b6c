//! A shortest sequence of moves that reaches a board's answer.

use super::board::{Board, Direction, tile_value};
use super::fast::best_tile;
use super::plain;
use crate::problems::game2048::findings::{PlayedMove, Walkthrough};

pub fn walkthrough(start: &Board, moves: usize) -> Walkthrough {
    let answer = best_tile(start, moves);
    let needed = (0..moves)
        .find(|&fewer| best_tile(start, fewer) == answer)
        .unwrap_or(moves);
    let mut board = start.clone();
    let steps = (0..needed).rev().map(|left_after| {
        let leads_on = |&direction: &Direction| {
            best_tile(&plain::moved(&board, direction), left_after) == answer
        };
        let direction = Direction::ALL
            .into_iter()
            .find(leads_on)
            .expect("some move keeps the answer within reach");
        let mut merged = Vec::new();
        board = plain::play(&board, direction, |cell| merged.push(cell));
        PlayedMove {
            direction: direction.letter(),
            board: board.grid(),
            merged,
        }
    });
    Walkthrough {
        start: start.grid(),
        steps: steps.collect(),
        answer: tile_value(answer),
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
