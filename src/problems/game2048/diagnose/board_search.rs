//! Simulates mistakes to find boards that are worth a run of the program.

use std::ops::RangeInclusive;

use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_SIDE};
use crate::problems::game2048::generate::any_board;
use crate::problems::game2048::mistakes::{Budget, Mistake};
use crate::problems::game2048::random::{reoriented, rescaled, resized, tweaked};
use crate::problems::game2048::tables::screening_boards;

/// Sides on which most mistakes show and every program is quick.
const USUAL_SIDES: [usize; 8] = [2, 3, 3, 4, 4, 4, 5, 6];
const TWEAKS: usize = 12;

/// Draws boards, and simulates mistakes on them.
pub struct BoardSearch {
    /// The largest side of a board that separates two mistakes.
    pub max_side: usize,
    moves: usize,
    random: Random,
    screening: Vec<Board>,
}

impl BoardSearch {
    pub fn new(moves: usize) -> Self {
        let screening = (3..=5).flat_map(|side| screening_boards(moves, side));
        Self {
            max_side: MAX_SIDE,
            moves,
            random: Random::new("diagnose", 0, 0),
            screening: screening.collect(),
        }
    }

    /// Adds to `batch` a board on which the two mistakes differ, unless it has one. False if none is found.
    /// Such boards lie near those on which the mistakes are `wrong`, so the search stays close.
    pub fn separate(
        &mut self,
        pair: [&Mistake; 2],
        wrong: &[Board],
        batch: &mut Vec<Board>,
        budget: &mut Budget,
    ) -> bool {
        let (mut wrong, mut queued) = (wrong.to_vec(), batch.clone());
        loop {
            let (side, max_side) = (*self.random.pick(&USUAL_SIDES), self.max_side);
            let side = side.min(max_side);
            let board = queued.pop().unwrap_or_else(|| match self.random.below(8) {
                0 | 1 => any_board(self.moves, side, &mut self.random),
                2 | 3 => near(&self.screening, 1..=max_side, &mut self.random),
                4 => near(&wrong, side..=side, &mut self.random),
                _ => near(&wrong, 1..=max_side, &mut self.random),
            });
            match pair.map(|one| one.answer_within(&board, self.moves, budget)) {
                [None, _] | [_, None] => return false,
                [one, other] if one != other => {
                    batch.extend((!batch.contains(&board)).then_some(board));
                    return true;
                }
                [one, _] if one != Some(budget.answer(&board, self.moves)) => wrong.push(board),
                _ => {}
            }
        }
    }

    /// A board of this side on which the mistake is wrong. One that is unrelated to `wrong` is
    /// preferred, since near those boards the program is wrong whatever its bug is.
    pub fn exposing(
        &mut self,
        mistake: &Mistake,
        side: usize,
        wrong: &[Board],
        units: u64,
    ) -> Option<Board> {
        let (moves, random) = (self.moves, &mut self.random);
        let (unrelated, related) = (&mut Budget::new(units / 2), &mut Budget::new(units / 2));
        let mut board = loop {
            let (board, budget) = if unrelated.is_spent() {
                let sources = *random.pick(&[wrong, &self.screening]);
                (near(sources, side..=side, random), &mut *related)
            } else {
                (any_board(moves, side, random), &mut *unrelated)
            };
            match mistake.is_wrong_on(&board, moves, budget) {
                Some(true) => break board,
                None if related.is_spent() => return None,
                _ => {}
            }
        };
        for step in (0..=TWEAKS).rev() {
            let (next, budget) = match step {
                0 => (rescaled(&board, random), &mut Budget::new(units)),
                _ => (tweaked(&board, random), &mut *related),
            };
            if mistake.is_wrong_on(&next, moves, budget) == Some(true) {
                board = next;
            }
        }
        Some(board)
    }

    /// A board of this side on which the mistake needs every move to reach its answer.
    pub fn needing_every_move(
        &mut self,
        mistake: &Mistake,
        side: usize,
        units: u64,
    ) -> Option<Board> {
        let budget = &mut Budget::new(units);
        loop {
            let board = any_board(self.moves, side, &mut self.random);
            let before_last = mistake.answer_within(&board, self.moves - 1, budget)?;
            if mistake.answer_within(&board, self.moves, budget)? > before_last {
                return Some(board);
            }
        }
    }
}

/// One of `sources`, resized to one of `sides` and perhaps rotated and tweaked.
fn near(sources: &[Board], sides: RangeInclusive<usize>, random: &mut Random) -> Board {
    let source = random.pick(sources);
    let side = source.side().clamp(*sides.start(), *sides.end());
    let mut board = resized(source, side, random);
    if random.percent(50) {
        board = reoriented(&board, random);
    }
    if random.percent(70) {
        board = tweaked(&board, random);
    }
    board
}
