//! Shrinks in process, where trials are nearly free, for mistakes that act as the program does.

use super::steps;
use crate::problems::game2048::board::Board;
use crate::problems::game2048::mistakes::{Effort, Mistake, Sampler};

// In units of `Effort`.
pub const EFFORT_TO_MATCH: u64 = 30_000_000;
const EFFORT_TO_SHRINK: u64 = 5_000_000;
const STEPS_OF_A_WALK: usize = 200;
const FRESH_STARTS: usize = 200;
/// Above this side a board is dear to think about.
const CHEAP_SIDE: usize = 6;

/// The runs worth weighing, with those first that refute the most mistakes for the least effort.
pub fn telling(runs: &[(Board, bool)], best: &Board) -> Vec<(Board, bool)> {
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
    effort: &mut Effort,
) -> bool {
    runs.iter()
        .all(|(board, fails)| mistake.is_wrong_on(board, moves, effort) == Some(*fails))
}

/// The smallest board found on which the mistake is wrong, as it is on `start`.
pub fn smallest(mistake: &Mistake, start: &Board, moves: usize, sampler: &mut Sampler) -> Board {
    let mut effort = Effort::new(EFFORT_TO_SHRINK * (moves as u64).div_ceil(5).pow(2));
    let (mut smallest, mut walker) = (start.clone(), start.clone());
    while !effort.is_spent() {
        let mut fails = |board: &Board| {
            board.is_valid() && mistake.is_wrong_on(board, moves, &mut effort) == Some(true)
        };
        walker = descended(walker, &mut fails);
        // A walk may add a tile now and then, to get out of a dead end.
        for _ in 0..STEPS_OF_A_WALK {
            if walker.sort_key() < smallest.sort_key() {
                smallest = walker.clone();
            }
            let next = sampler.nudged(&walker);
            let allowed =
                next.tiles().count() <= walker.tiles().count() || sampler.random.percent(25);
            if allowed && next != walker && fails(&next) {
                walker = next;
            }
        }
        let sides = [smallest.side().max(2) - 1, smallest.side()];
        let mut starts = (0..FRESH_STARTS).map(|at| sampler.fresh(sides[2 * at / FRESH_STARTS]));
        walker = starts.find(&mut fails).unwrap_or(walker);
    }
    smallest
}

fn descended(mut board: Board, fails: &mut impl FnMut(&Board) -> bool) -> Board {
    loop {
        let sort_key = board.sort_key();
        let mut smaller = steps::ALL.iter().flat_map(|step| step(&board));
        match smaller.find(|next| next.sort_key() < sort_key && fails(next)) {
            Some(next) => board = next,
            None => return board,
        }
    }
}
