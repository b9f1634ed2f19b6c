//! Shrinks a board for a known mistake that acts like the program. A simulated run is nearly free.

use super::passes::simplified;
use crate::model::Random;
use crate::problems::game2048::board::Board;
use crate::problems::game2048::generate::any_board;
use crate::problems::game2048::mistakes::{Budget, Mistake};
use crate::problems::game2048::random::tweaked;

pub const BUDGET_TO_MATCH: u64 = 30_000_000;
const BUDGET_TO_SHRINK: u64 = 5_000_000;
const STEPS_OF_A_WALK: usize = 200;
const FRESH_STARTS: usize = 200;
/// Above this side a board is costly to simulate.
const CHEAP_SIDE: usize = 6;

/// The runs worth comparing, with those first that refute the most mistakes for the least budget.
pub fn informative(runs: &[(Board, bool)], best: &Board) -> Vec<(Board, bool)> {
    let mut runs = runs.to_vec();
    runs.retain(|(board, _)| board.side() <= CHEAP_SIDE.max(best.side()));
    runs.sort_by_key(|(board, fails)| (board.side() > CHEAP_SIDE, !fails, board.side()));
    runs
}

/// Whether the mistake fails on exactly those of `runs` that the program did.
pub fn acts_alike(
    mistake: &Mistake,
    runs: &[(Board, bool)],
    moves: usize,
    budget: &mut Budget,
) -> bool {
    runs.iter()
        .all(|(board, fails)| mistake.is_wrong_on(board, moves, budget) == Some(*fails))
}

/// The smallest board found on which the mistake is wrong, as it is on `start`.
pub fn smallest(mistake: &Mistake, start: &Board, moves: usize, random: &mut Random) -> Board {
    let mut budget = Budget::new(BUDGET_TO_SHRINK * (moves as u64).div_ceil(5).pow(2));
    let (mut smallest, mut walker) = (start.clone(), start.clone());
    while !budget.is_spent() {
        let mut fails =
            |board: &Board| mistake.is_wrong_on(board, moves, &mut budget) == Some(true);
        walker = simplified(walker, &mut fails);
        // A walk may add a tile now and then, to get out of a dead end.
        for _ in 0..STEPS_OF_A_WALK {
            if walker.sort_key() < smallest.sort_key() {
                smallest = walker.clone();
            }
            let next = tweaked(&walker, random);
            let allowed = next.tiles().count() <= walker.tiles().count() || random.percent(25);
            if allowed && next != walker && fails(&next) {
                walker = next;
            }
        }
        let sides = [smallest.side().max(2) - 1, smallest.side()];
        let mut starts =
            (0..FRESH_STARTS).map(|at| any_board(moves, sides[2 * at / FRESH_STARTS], random));
        walker = starts.find(&mut fails).unwrap_or(walker);
    }
    smallest
}
