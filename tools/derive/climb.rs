//! Hill climbing over boards, and conditions to climb under.

use banrye::internals::{
    Board, Direction, ROUTE_MOVES as MOVES, Random, SMALL_SIDE, fast, tweaked,
};

use crate::coverage::Coverage;

const DRAWS_FOR_A_START: usize = 20_000;
const DRAWS_FOR_A_RIVAL: usize = 300;

/// Looks for the board that is worth most to `coverage`, among those for which `holds` is true.
/// `budget` counts the cells of the boards scored, so that large ones get fewer rounds.
pub fn climb(
    coverage: &Coverage,
    budget: usize,
    random: &mut Random,
    start: impl Fn(&mut Random) -> Board,
    holds: impl Fn(&Board) -> bool,
) -> Option<Board> {
    let fits = |board: &Board| board.is_valid() && holds(board);
    let mut best = (0..DRAWS_FOR_A_START).map(|_| start(random)).find(fits)?;
    let mut best_worth = coverage.worth(&best);
    let rounds = budget / coverage.step / best.side().max(4).pow(2);
    for round in 0..rounds {
        // A large board is hardly changed by a tweak.
        let starts_afresh = round < rounds / 4 || best.side() > SMALL_SIDE;
        let mut rivals = (0..DRAWS_FOR_A_RIVAL).map(|_| match starts_afresh {
            true => start(random),
            false => tweaked(&best, random),
        });
        let Some(rival) = rivals.find(|rival| *rival != best && fits(rival)) else {
            continue;
        };
        let worth = coverage.worth(&rival);
        if worth >= best_worth {
            (best, best_worth) = (rival, worth);
        }
    }
    Some(best)
}

/// Whether the last of `moves` moves raises the answer.
pub fn needs_move(board: &Board, moves: usize) -> bool {
    fast::best_tile(board, moves) > fast::best_tile(board, moves - 1)
}

/// Whether emptying the line along a wall changes the answer, for each of `walls`.
pub fn borders_matter(board: &Board, walls: &[Direction]) -> bool {
    let answer = fast::best_tile(board, MOVES);
    walls.iter().all(|wall| {
        let border = (0..board.side()).map(|line| wall.cell(board.side(), line, 0));
        fast::best_tile(&board.with(border, 0), MOVES) != answer
    })
}
