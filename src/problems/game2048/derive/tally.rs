//! The wrong solvers that boards are chosen to catch, and how often each has been caught.

use super::shortcuts::Shortcut;
use super::slips::Slip;
use super::{MOVES, SMALL_SIDE};
use crate::problems::game2048::board::{Board, Tile, tile_value};
use crate::problems::game2048::fast;
use crate::problems::game2048::mistakes::{Mistake, catalogue};

#[derive(Clone, PartialEq)]
pub enum Mutant {
    Listed(Mistake),
    Slip(Slip),
    Shortcut(Shortcut),
}

impl Mutant {
    /// The catalogue comes first.
    pub fn all() -> Vec<Self> {
        let listed = catalogue(MOVES).into_iter().map(Self::Listed);
        let shortcuts = Shortcut::all().into_iter().map(Self::Shortcut);
        listed
            .chain(shortcuts)
            .chain(Slip::all().map(Self::Slip))
            .collect()
    }

    pub fn is_caught_by(&self, board: &Board) -> bool {
        self.misses(board, fast::best_tile(board, MOVES))
    }

    fn misses(&self, board: &Board, answer: Tile) -> bool {
        match self {
            Self::Listed(mistake) => mistake.answer(board, MOVES) != i64::from(tile_value(answer)),
            Self::Slip(slip) => slip.is_caught_by(board, MOVES, answer),
            Self::Shortcut(shortcut) => shortcut.is_caught_by(board, MOVES, answer),
        }
    }

    pub fn is_basic(&self) -> bool {
        matches!(self, Self::Listed(mistake) if mistake.is_basic())
    }

    /// Whether single moves go wrong, rather than the search over them.
    pub fn breaks_rules(&self) -> bool {
        match self {
            Self::Listed(mistake) => mistake.breaks_rules(),
            Self::Slip(_) => true,
            Self::Shortcut(_) => false,
        }
    }

    /// Completes "a solution in which".
    pub fn describe(&self) -> String {
        match self {
            Self::Listed(mistake) => format!("the known mistake `{}` is made", mistake.label()),
            Self::Slip(slip) => slip.describe(),
            Self::Shortcut(shortcut) => shortcut.describe(),
        }
    }

    pub fn needs_large_board(&self) -> bool {
        matches!(self, Self::Slip(slip) if slip.lowest_side() > SMALL_SIDE)
    }

    /// A rough guess at how common the fault is. Slips are many, and each is rare.
    fn weight(&self) -> usize {
        match self {
            Self::Listed(mistake) if mistake.is_basic() => 6,
            Self::Shortcut(_) => 4,
            Self::Listed(_) | Self::Slip(_) => 1,
        }
    }
}

/// The catalogue's main variant of a mistake, by a label such as `merges-twice L`.
pub fn listed(label: &str) -> Mistake {
    let found = catalogue(MOVES)
        .into_iter()
        .find(|one| one.label() == label);
    found.unwrap_or_else(|| panic!("the catalogue has no `{label}`"))
}

pub struct Tally {
    /// Each with the number of catches that it still lacks.
    wanted: Vec<(Mutant, usize)>,
}

impl Tally {
    pub fn new(mutants: impl IntoIterator<Item = Mutant>, catches: usize) -> Self {
        let wanted = mutants.into_iter().map(|mutant| (mutant, catches));
        Self {
            wanted: wanted.collect(),
        }
    }

    pub fn wanted(&self) -> &[(Mutant, usize)] {
        &self.wanted
    }

    /// What the board would add. A mutant's first catch is worth more than its second.
    pub fn worth(&self, board: &Board) -> usize {
        let answer = fast::best_tile(board, MOVES);
        let caught = self
            .wanted
            .iter()
            .filter(|(mutant, _)| mutant.misses(board, answer));
        caught
            .map(|(mutant, lacking)| mutant.weight() * lacking * lacking)
            .sum()
    }

    pub fn record(&mut self, board: &Board) {
        let answer = fast::best_tile(board, MOVES);
        self.wanted.retain_mut(|(mutant, lacking)| {
            *lacking -= usize::from(mutant.misses(board, answer));
            *lacking > 0
        });
    }
}
