//! Which mutants the boards so far have caught.

use banrye::internals::{Board, fast};

use crate::mutants::Mutant;

/// The mutants that boards have yet to catch often enough.
pub struct Coverage {
    moves: usize,
    /// Above 1, only one in this many mutants and rounds of search is taken.
    pub step: usize,
    /// Each with the number of catches that it still lacks.
    pub wanted: Vec<(Mutant, usize)>,
}

impl Coverage {
    pub fn new(mutants: Vec<Mutant>, catches: usize, moves: usize, step: usize) -> Self {
        let mutants = mutants.into_iter().step_by(step);
        let wanted = mutants.map(|mutant| (mutant, catches)).collect();
        Self {
            moves,
            step,
            wanted,
        }
    }

    /// What the board would add. A mutant's first catch is worth more than its second.
    pub fn worth(&self, board: &Board) -> usize {
        let answer = fast::best_tile(board, self.moves);
        (self.wanted.iter())
            .filter(|(mutant, _)| mutant.misses(board, self.moves, answer))
            .map(|(mutant, lacking)| mutant.weight() * lacking * lacking)
            .sum()
    }

    pub fn record(&mut self, board: &Board) {
        let answer = fast::best_tile(board, self.moves);
        self.wanted.retain_mut(|(mutant, lacking)| {
            *lacking -= usize::from(mutant.misses(board, self.moves, answer));
            *lacking > 0
        });
    }
}
