//! Proposes smaller boards on which a program might still fail.

mod guess;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use super::board::{Board, MAX_INPUT_TILE};
use super::generate::GENERATORS;
use super::mistakes::{Sampler, traps};

/// The side that typical faults shrink to. Above it, more runs are spent on getting down.
const TYPICAL_SIDE: usize = 4;
/// Runs up to this many in all may go on the mere hope of a smaller board.
const SPARE_RUNS: usize = 110;
/// How many boards of each side are drawn for a fault that the traps miss.
const DRAWS: [(usize, u64); 8] = [
    (4, 60),
    (5, 30),
    (6, 12),
    (7, 6),
    (8, 6),
    (10, 2),
    (12, 2),
    (16, 2),
];

type FirstFailing<'a, E> = dyn FnMut(&[Board]) -> Result<Option<usize>, E> + 'a;

/// `first_failing` gives the place of the first board of a batch on which the program still fails.
/// No single tile can be removed from the last board that it accepts.
pub fn shrink<E>(
    board: &Board,
    moves: usize,
    first_failing: &mut FirstFailing<'_, E>,
) -> Result<(), E> {
    let mut shrinker = Shrinker {
        moves,
        first_failing,
        best: board.clone(),
        runs: Vec::new(),
        tried: HashSet::new(),
    };
    shrinker.start_afresh()?;
    shrinker.descend()?;
    if !shrinker.follow_guesses()? {
        shrinker.spend_spare_runs()?;
    }
    shrinker.descend()
}

struct Shrinker<'a, 'b, E> {
    moves: usize,
    first_failing: &'a mut FirstFailing<'b, E>,
    best: Board,
    /// Each board run so far, and whether the program failed on it.
    runs: Vec<(Board, bool)>,
    tried: HashSet<Board>,
}

impl<E> Shrinker<'_, '_, E> {
    /// Tries small boards that owe nothing to the find, since a large one rarely wears down well.
    fn start_afresh(&mut self) -> Result<(), E> {
        let single = [1, MAX_INPUT_TILE].map(|tile| Board::from_fn(1, |_, _| tile));
        let moves = self.moves;
        let traps = (2..self.best.side()).flat_map(|side| traps(moves, side));
        if self.propose(single.into_iter().chain(traps))?.is_some()
            || self.best.side() <= TYPICAL_SIDE + 1
        {
            return Ok(());
        }
        for (side, count) in DRAWS {
            if side < self.best.side() {
                self.propose(
                    (0..count).map(|index| GENERATORS[0].board(moves, 0, index, Some(side))),
                )?;
            }
        }
        Ok(())
    }

    /// Applies every step until none helps.
    fn descend(&mut self) -> Result<(), E> {
        loop {
            let before = self.best.bulk();
            for step in steps::ALL {
                // What failed to help just now rarely helps after a change, so it waits a round.
                let mut from = 0;
                while let Some(place) = self.propose(step(&self.best).into_iter().skip(from))? {
                    from += place;
                }
            }
            if self.best.bulk() == before {
                return Ok(());
            }
        }
    }

    /// Tries the smallest boards of known mistakes that fit the runs, and tells whether any fits.
    fn follow_guesses(&mut self) -> Result<bool, E> {
        let mut guesser = guess::Guesser::new(self.moves);
        while let Some(board) = guesser.next(&self.best, &self.runs) {
            if board == self.best || self.propose([board])?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries boards one size down: parts of the best, and drawn ones.
    fn spend_spare_runs(&mut self) -> Result<(), E> {
        let mut sampler = Sampler::new("shrink");
        while self.best.side() > 2 {
            let (best, moves) = (self.best.clone(), self.moves);
            let side = best.side() - 1;
            let spare = SPARE_RUNS.saturating_sub(self.runs.len()) as u64;
            let boards = (0..spare).map(|index| match index % 2 {
                0 => GENERATORS[0].board(moves, 1, index / 2, Some(side)),
                _ => {
                    let part = sampler.resized(&best, side);
                    sampler.nudged(&part)
                }
            });
            if self.propose(boards)?.is_none() {
                break;
            }
            self.descend()?;
        }
        Ok(())
    }

    /// Runs those of `boards` that are valid, smaller and new, and gives the place of a failing one.
    fn propose(&mut self, boards: impl IntoIterator<Item = Board>) -> Result<Option<usize>, E> {
        let to_beat = self.best.bulk();
        let mut queued = HashSet::new();
        let (places, batch): (Vec<_>, Vec<_>) = boards
            .into_iter()
            .enumerate()
            .filter(|(_, board)| board.is_valid() && board.bulk() < to_beat)
            .filter(|(_, board)| !self.tried.contains(board) && queued.insert(board.clone()))
            .unzip();
        if batch.is_empty() {
            return Ok(None);
        }
        let failing = (self.first_failing)(&batch)?;
        for (at, board) in batch.into_iter().enumerate() {
            let fails = failing == Some(at);
            self.tried.insert(board.clone());
            self.runs.push((board.clone(), fails));
            if fails {
                self.best = board;
                return Ok(Some(places[at]));
            }
        }
        Ok(None)
    }
}
