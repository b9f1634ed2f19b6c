//! The wrong solvers that boards are chosen to catch.

#[cfg(test)]
pub mod bounds;
mod moves;
mod pruning;

use banrye::internals::{
    Board, Mistake, ROUTE_MOVES as MOVES, SMALL_SIDE, Tile, catalogue, fast, tile_value,
};

use moves::MoveMutant;
use pruning::PruningMutant;

/// A wrong solver: a mistake of the catalogue, or one of two systematic kinds.
#[derive(Clone, PartialEq)]
pub enum Mutant {
    Listed(Mistake),
    Move(MoveMutant),
    Pruning(PruningMutant),
}

impl Mutant {
    /// The catalogue comes first.
    pub fn all(wanted: impl FnMut(&Self) -> bool) -> Vec<Self> {
        let mut all = Vec::from_iter(catalogue(MOVES).into_iter().map(Self::Listed));
        all.extend(PruningMutant::all().into_iter().map(Self::Pruning));
        all.extend(MoveMutant::all().map(Self::Move));
        all.retain(wanted);
        all
    }

    pub fn is_caught_by(&self, board: &Board) -> bool {
        self.misses(board, MOVES, fast::best_tile(board, MOVES))
    }

    pub fn misses(&self, board: &Board, moves: usize, answer: Tile) -> bool {
        match self {
            Self::Listed(mistake) => mistake.answer(board, moves) != i64::from(tile_value(answer)),
            Self::Move(mutant) => mutant.is_caught_by(board, moves, answer),
            Self::Pruning(mutant) => mutant.is_caught_by(board, moves, answer),
        }
    }

    pub fn is_basic(&self) -> bool {
        matches!(self, Self::Listed(mistake) if mistake.is_basic())
    }

    /// Whether single moves go wrong, rather than the search over them.
    pub fn breaks_rules(&self) -> bool {
        match self {
            Self::Listed(mistake) => mistake.breaks_rules(),
            Self::Move(_) => true,
            Self::Pruning(_) => false,
        }
    }

    /// Completes "a solution in which" in English, and comes before "풀이" in Korean.
    pub fn describe(&self) -> [String; 2] {
        match self {
            Self::Listed(mistake) => [
                format!("the known mistake `{}` is made", mistake.label()),
                format!("`{}` 유형의 실수를 한", mistake.label()),
            ],
            Self::Move(mutant) => mutant.describe(),
            Self::Pruning(mutant) => mutant.describe(),
        }
    }

    pub fn needs_large_board(&self) -> bool {
        matches!(self, Self::Move(mutant) if mutant.lowest_side() > SMALL_SIDE)
    }

    /// A rough guess at how common the bug is. Move mutants are many, and each is rare.
    pub fn weight(&self) -> usize {
        match self {
            Self::Listed(mistake) if mistake.is_basic() => 6,
            Self::Pruning(_) => 4,
            Self::Listed(_) | Self::Move(_) => 1,
        }
    }
}
