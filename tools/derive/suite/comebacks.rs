//! The group `bounds` of both suites: each stored comeback, won by one first move after another.

use banrye::internals::{Board, Direction, MAX_INPUT_TILE, Symmetry};

use super::builder::DerivedCase;
use crate::comebacks::{self, Comeback};

pub fn cases(moves: usize) -> Vec<DerivedCase> {
    // Two directions are enough for any order, since at most one of them is tried first. The other
    // two have the smallest tiles, and are left out where a case is slow.
    let directions = match moves {
        ..=5 => &Direction::ALL[..],
        _ => &[Direction::Down, Direction::Right],
    };
    let mut cases = Vec::new();
    for (kind, board) in comebacks::stored(moves) {
        cases.extend(directions.iter().map(|&first| case(kind, &board, first)));
    }
    cases
}

fn case(kind: Comeback, board: &Board, first: Direction) -> DerivedCase {
    let winner = kind.winning_move(board).expect("the table holds comebacks");
    let symmetry = Symmetry::all().find(|symmetry| symmetry.direction(winner) == first);
    let board = symmetry.expect("a rotation").board(board);
    let largest = match first {
        Direction::Down | Direction::Right => MAX_INPUT_TILE,
        Direction::Up | Direction::Left => board.lowest_scale(),
    };
    let (word, word_ko) = (first.word(), first.korean_word());
    let (factor, lead) = (1 << kind.doublings, 1 << kind.lead);
    let (name, english, korean) = match kind.lead {
        0 => (
            format!("times-{factor}"),
            format!("The answer is {factor} times the largest tile."),
            format!("정답은 가장 큰 블록의 {factor}배입니다."),
        ),
        _ => (
            "small-tiles".to_owned(),
            format!("The largest tile is {lead} times the next, yet the small ones catch up."),
            format!("가장 큰 블록이 그다음 블록의 {lead}배이지만 작은 블록들이 따라잡습니다."),
        ),
    };
    DerivedCase {
        name: format!("bounds/{name}-{word}"),
        moves: kind.moves,
        reasons: [
            format!(
                "{english} Only a first move {word} reaches the answer, so pruning too early misses it."
            ),
            format!(
                "{korean} 처음에 {word_ko} 방향으로 움직여야만 정답이 나오므로, 너무 일찍 가지치기하면 놓칩니다."
            ),
        ],
        board: board.scaled(largest),
    }
}
