//! Shrinks in process, where trials are nearly free, for known mistakes that act as the program does.

use super::steps;
use crate::game2048::board::Board;
use crate::game2048::mistakes::{Effort, Mistake, Sampler, catalogue};

const MOST_GUESSES: usize = 4;
// In units of `Effort`.
const EFFORT_TO_MATCH: u64 = 60_000_000;
const EFFORT_FOR_A_GUESS: u64 = 8_000_000;
const STEPS_OF_A_WALK: usize = 300;

pub struct Guesser {
    moves: usize,
    /// The next to be considered is last.
    mistakes: Vec<Mistake>,
    guesses_left: usize,
    matching: Effort,
    sampler: Sampler,
}

impl Guesser {
    pub fn new(moves: usize) -> Self {
        Self {
            moves,
            mistakes: catalogue(moves).into_iter().rev().collect(),
            guesses_left: MOST_GUESSES,
            matching: Effort::new(EFFORT_TO_MATCH),
            sampler: Sampler::new("guess"),
        }
    }

    /// The smallest board found for the next mistake that fails just where the program did.
    /// It is `best` itself if there is none smaller.
    pub fn next(&mut self, best: &Board, runs: &[(Board, bool)]) -> Option<Board> {
        self.guesses_left = self.guesses_left.checked_sub(1)?;
        let mut runs: Vec<_> = runs.iter().map(|(board, fails)| (board, *fails)).collect();
        runs.push((best, true));
        runs.sort_by_key(|(board, fails)| (!fails, board.side()));
        loop {
            let mistake = self.mistakes.pop()?;
            let agrees = |&(board, fails): &(&Board, bool)| {
                mistake.is_wrong_on(board, self.moves, &mut self.matching) == Some(fails)
            };
            if runs.iter().all(agrees) {
                return Some(self.smallest(&mistake, best));
            }
        }
    }

    /// Alternates fresh starts with walks among the mistake's failing boards that never grow.
    fn smallest(&mut self, mistake: &Mistake, best: &Board) -> Board {
        let effort = &mut Effort::new(EFFORT_FOR_A_GUESS);
        let moves = self.moves;
        let mut smallest = best.clone();
        let mut walker = best.clone();
        while !effort.is_spent() {
            let mut fails = |board: &Board| {
                board.is_valid() && mistake.is_wrong_on(board, moves, effort) == Some(true)
            };
            for _ in 0..STEPS_OF_A_WALK {
                let next = self.sampler.nudged(&walker);
                let loose = next.tiles().count() <= walker.tiles().count()
                    || self.sampler.random.percent(25);
                if next != walker && loose && fails(&next) {
                    walker = next;
                    if walker.bulk() < smallest.bulk() {
                        smallest = walker.clone();
                    }
                }
            }
            walker = descended(walker, &mut fails);
            if walker.bulk() < smallest.bulk() {
                smallest = walker.clone();
            }
            let sides = [smallest.side().max(2) - 1, smallest.side()];
            let mut starts = (0..STEPS_OF_A_WALK).map(|_| self.sampler.fresh(sides[0]));
            if let Some(start) = starts.find(&mut fails) {
                walker = start;
            } else if let Some(start) = (0..STEPS_OF_A_WALK)
                .map(|_| self.sampler.fresh(sides[1]))
                .find(&mut fails)
            {
                walker = start;
            }
        }
        smallest
    }
}

fn descended(mut board: Board, fails: &mut impl FnMut(&Board) -> bool) -> Board {
    loop {
        let bulk = board.bulk();
        let mut smaller = steps::ALL.iter().flat_map(|step| step(&board));
        match smaller.find(|next| next.bulk() < bulk && fails(next)) {
            Some(next) => board = next,
            None => return board,
        }
    }
}
