//! Finds the move at which a program that breaks the rules leaves the right board.

use crate::problems::game2048::board::{Board, Direction, tile_value};
use crate::problems::game2048::findings::Divergence;
use crate::problems::game2048::mistakes::Mistake;
use crate::problems::game2048::{fast, plain};

/// Follows a shortest way to the higher of the right and the wrong answer. The other side cannot
/// get there, so the two must diverge on the way.
pub fn find(mistake: &Mistake, failing: &Board, moves: usize) -> Option<Divergence> {
    if !mistake.breaks_rules() {
        return None;
    }
    let (expected, printed) = (fast::answer(failing, moves), mistake.answer(failing, moves));
    let too_high = printed > expected;
    let reaches = |board: &Board, moves| match too_high {
        true => mistake.answer(board, moves) >= printed,
        false => fast::answer(board, moves) >= expected,
    };
    let needed = (0..=moves).find(|&moves| reaches(failing, moves))?;

    let (mut board, mut played) = (failing.clone(), String::new());
    for left in (0..needed).rev() {
        let (direction, right, wrong) = Direction::ALL
            .into_iter()
            .map(|to| (to, plain::moved(&board, to), mistake.moved(&board, to)))
            .find(|(_, right, wrong)| reaches(if too_high { wrong } else { right }, left))?;
        played.push(direction.letter());
        if right != wrong {
            return worst_line(played, direction, [&board, &right, &wrong]);
        }
        board = right;
    }
    None
}

/// Of the lines that go wrong, prefers one with a wrong merge to one with a wrong slide.
fn worst_line(moves: String, direction: Direction, boards: [&Board; 3]) -> Option<Divergence> {
    let side = boards[0].side();
    let reading = match direction.is_vertical() {
        true => Direction::Up,
        false => Direction::Left,
    };
    let read = |board: &Board, line| -> Vec<u32> {
        let cells = (0..side).map(|depth| reading.cell(side, line, depth));
        cells.map(|cell| tile_value(board[cell])).collect()
    };
    let count = |line: &[u32]| line.iter().filter(|&&tile| tile != 0).count();
    let [line, right, wrong] = (0..side)
        .map(|line| boards.map(|board| read(board, line)))
        .filter(|[_, right, wrong]| right != wrong)
        .min_by_key(|[_, right, wrong]| count(right) == count(wrong))?;
    Some(Divergence {
        moves,
        line,
        right,
        wrong,
    })
}
