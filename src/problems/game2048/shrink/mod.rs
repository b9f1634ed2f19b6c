//! Proposes smaller boards on which a program might still fail.

mod passes;
mod simulate;
#[cfg(test)]
mod tests;

use super::board::{Board, MAX_INPUT_TILE};
use super::generate::MIX_WITHOUT_EDGES;
use super::mistakes::{Budget, Mistake, catalogue};
use super::random::{resized, tweaked};
use super::tables::{edge_boards, screening_boards};
use crate::model::Random;
pub use passes::simplified;
use passes::{Pass, TYPICAL_SIDE};

/// Boards that are unlikely to fail are tried only until there have been this many runs in all.
const SPARE_RUNS: usize = 110;
const MAX_GUESSES: usize = 3;
/// A side, and how many boards are generated for a bug that the screening boards miss.
const GENERATED: [(usize, u64); 6] = [(4, 50), (5, 24), (6, 10), (7, 4), (8, 4), (12, 2)];

type FirstFailing<'a, E> = dyn FnMut(&[Board]) -> Result<Option<usize>, E> + 'a;

/// `first_failing` gives the place of the first board of a batch on which the program still fails.
/// No single tile can be removed from the last board that it accepts.
pub fn shrink<E>(
    board: &Board,
    moves: usize,
    first_failing: &mut FirstFailing<'_, E>,
) -> Result<(), E> {
    let mut shrinker = BoardShrinker {
        moves,
        first_failing,
        best: board.clone(),
        runs: vec![(board.clone(), true)],
        random: Random::new("shrink", 0, 0),
    };
    // A large board rarely shrinks to a small one, so unrelated small boards come first.
    let mut small = Vec::from([1, MAX_INPUT_TILE].map(|tile| Board::from_fn(1, |_, _| tile)));
    small.extend((2..board.side()).flat_map(|side| screening_boards(moves, side)));
    shrinker.propose(&small)?;
    let confirmed = shrinker.follow_guesses()?;
    // Each extra move makes a run four times as long, and the guessed board has already been
    // through the other passes in simulation.
    if confirmed.iter().any(|one| one.move_count > Some(moves)) {
        return shrinker.descend(&[passes::without_a_tile]);
    }
    if shrinker.best.side() > TYPICAL_SIDE {
        shrinker.try_generated()?;
    }
    shrinker.descend(passes::ALL)?;
    // More runs are known now, so the guesses are better.
    if shrinker.follow_guesses()?.is_empty() {
        shrinker.spend_spare_runs()?;
    }
    shrinker.descend(passes::ALL)
}

struct BoardShrinker<'a, 'b, E> {
    moves: usize,
    first_failing: &'a mut FirstFailing<'b, E>,
    best: Board,
    /// Each board run so far, and whether the program failed on it.
    runs: Vec<(Board, bool)>,
    random: Random,
}

impl<E> BoardShrinker<'_, '_, E> {
    fn try_generated(&mut self) -> Result<(), E> {
        let mut boards: Vec<_> = edge_boards(self.moves).collect();
        for (side, count) in GENERATED.into_iter().filter(|one| one.0 < self.best.side()) {
            boards.extend((0..count).map(|index| self.generated(side, index)));
        }
        self.propose(&boards).map(drop)
    }

    fn generated(&self, side: usize, index: u64) -> Board {
        MIX_WITHOUT_EDGES.board(self.moves, 0, index, Some(side))
    }

    fn descend(&mut self, passes: &[Pass]) -> Result<(), E> {
        passes::descend(self.best.clone(), passes, |boards| self.propose(boards)).map(drop)
    }

    /// Tries the smallest boards of known mistakes that fit the runs, and gives the mistakes
    /// on whose boards the program failed.
    fn follow_guesses(&mut self) -> Result<Vec<Mistake>, E> {
        let budget = &mut Budget::new(simulate::BUDGET_TO_MATCH);
        let (mut confirmed, mut guesses) = (Vec::<Mistake>::new(), 0);
        let mut runs = simulate::informative(&self.runs, &self.best);
        for mistake in catalogue(self.moves) {
            let is_wanted =
                guesses < MAX_GUESSES && confirmed.iter().all(|one| one.id != mistake.id);
            if is_wanted && simulate::acts_alike(&mistake, &runs, self.moves, budget) {
                let board = simulate::smallest(&mistake, &self.best, self.moves, &mut self.random);
                if board == self.best || self.propose(&[board])?.is_some() {
                    confirmed.push(mistake);
                }
                runs = simulate::informative(&self.runs, &self.best);
                guesses += 1;
            }
        }
        Ok(confirmed)
    }

    /// Tries boards one size down: generated ones, and parts of the best.
    fn spend_spare_runs(&mut self) -> Result<(), E> {
        while (3..=TYPICAL_SIDE + 1).contains(&self.best.side()) {
            let (side, mut boards) = (self.best.side() - 1, Vec::new());
            for index in 0..SPARE_RUNS.saturating_sub(self.runs.len()) as u64 / 2 {
                let part = resized(&self.best, side, &mut self.random);
                boards.extend([
                    self.generated(side, index),
                    tweaked(&part, &mut self.random),
                ]);
            }
            if self.propose(&boards)?.is_none() {
                break;
            }
            self.descend(passes::ALL)?;
        }
        Ok(())
    }

    /// Runs the smaller and new ones of `boards`, and gives the place of a failing one.
    fn propose(&mut self, boards: &[Board]) -> Result<Option<usize>, E> {
        let mut batch = Vec::new();
        for board in boards {
            let is_new = !batch.contains(board) && self.runs.iter().all(|run| run.0 != *board);
            if is_new && board.sort_key() < self.best.sort_key() {
                batch.push(board.clone());
            }
        }
        if batch.is_empty() {
            return Ok(None);
        }
        let failing = (self.first_failing)(&batch)?;
        for (at, board) in batch.into_iter().enumerate() {
            self.runs.push((board.clone(), failing == Some(at)));
            if failing == Some(at) {
                self.best = board;
                return Ok(boards.iter().position(|board| *board == self.best));
            }
        }
        Ok(None)
    }
}
