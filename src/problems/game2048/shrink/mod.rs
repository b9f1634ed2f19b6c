//! Proposes smaller boards on which a program might still fail.

mod fresh;
mod guess;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use super::board::Board;
use super::mistakes::{Effort, Sampler, catalogue};

/// The side that typical faults shrink to. Above it, more runs are spent on getting down.
const TYPICAL_SIDE: usize = 4;
/// Runs up to this many in all may go on the mere hope of a smaller board.
const SPARE_RUNS: usize = 110;
const MAX_GUESSES: usize = 3;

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
        runs: vec![(board.clone(), true)],
        tried: HashSet::new(),
        sampler: Sampler::new("shrink"),
    };
    shrinker.propose(fresh::likeliest(moves, board.side()))?;
    shrinker.follow_guesses()?;
    if shrinker.best.side() > TYPICAL_SIDE {
        shrinker.draw_further()?;
    }
    shrinker.descend()?;
    // The descent has told more about the program, so the guesses are better now.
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
    sampler: Sampler,
}

impl<E> Shrinker<'_, '_, E> {
    fn draw_further(&mut self) -> Result<(), E> {
        for batch in fresh::further(self.moves, self.best.side()) {
            if self.propose(batch)?.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Applies every step until none helps.
    fn descend(&mut self) -> Result<(), E> {
        loop {
            let before = self.best.sort_key();
            for step in steps::ALL {
                // What failed to help just now rarely helps after a change, so it waits a round.
                let mut from = 0;
                while let Some(place) = self.propose(step(&self.best).into_iter().skip(from))? {
                    from += place;
                }
            }
            if self.best.sort_key() == before {
                return Ok(());
            }
        }
    }

    /// Tries the smallest boards of known mistakes that fit the runs, and tells whether any held.
    fn follow_guesses(&mut self) -> Result<bool, E> {
        let effort = &mut Effort::new(guess::EFFORT_TO_MATCH);
        let (mut held, mut guesses) = (Vec::new(), 0);
        let mut runs = guess::telling(&self.runs, &self.best);
        for mistake in catalogue(self.moves) {
            if held.contains(&mistake.id) || !guess::acts_alike(&mistake, &runs, self.moves, effort)
            {
                continue;
            }
            let board = guess::smallest(&mistake, &self.best, self.moves, &mut self.sampler);
            if board == self.best || self.propose([board])?.is_some() {
                held.push(mistake.id);
            }
            runs = guess::telling(&self.runs, &self.best);
            guesses += 1;
            if guesses == MAX_GUESSES {
                break;
            }
        }
        Ok(!held.is_empty())
    }

    /// Tries boards one size down: drawn ones, and parts of the best.
    fn spend_spare_runs(&mut self) -> Result<(), E> {
        while (3..=TYPICAL_SIDE + 1).contains(&self.best.side()) {
            let side = self.best.side() - 1;
            let spare = SPARE_RUNS.saturating_sub(self.runs.len()) as u64;
            let boards: Vec<_> = (0..spare)
                .map(|index| match index % 2 {
                    0 => fresh::drawn(self.moves, side, index / 2),
                    _ => {
                        let part = self.sampler.resized(&self.best, side);
                        self.sampler.nudged(&part)
                    }
                })
                .collect();
            if self.propose(boards)?.is_none() {
                break;
            }
            self.descend()?;
        }
        Ok(())
    }

    /// Runs the valid, smaller and new ones of `boards`, and gives the place of a failing one.
    fn propose(&mut self, boards: impl IntoIterator<Item = Board>) -> Result<Option<usize>, E> {
        let to_beat = self.best.sort_key();
        let mut queued = HashSet::new();
        let (places, batch): (Vec<_>, Vec<_>) = boards
            .into_iter()
            .enumerate()
            .filter(|(_, board)| board.is_valid() && board.sort_key() < to_beat)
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
