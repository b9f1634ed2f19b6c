//! One mistake, and what a program that makes it prints.

use super::budget::Budget;
use super::cells::{Move, flatten};
use super::directions::Directions;
use super::pruned::Pruned;
use super::shared::Shared;
use super::tree::Tree;
use crate::problems::game2048::board::{Board, Direction, Tile, tile_value};
use crate::problems::game2048::fast;

/// A known mistake in one of its variants, made in some or all directions.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub id: &'static str,
    pub directions: Directions,
    /// Tells apart the ways of making one mistake; empty for the usual way.
    pub variant: String,
    pub(super) basic: bool,
    /// Whether real solutions are known to make this mistake, in some variant.
    pub is_common: bool,
    pub(super) model: Model,
    /// How many moves the program makes, if not as many as the problem allows.
    pub move_count: Option<usize>,
}

/// The kind of solver that plays a mistake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Model {
    Correct,
    /// With the value that the answer starts from.
    Tree(Tree, i64),
    Pruned(Pruned),
    Shared(Shared),
    /// The answer never exceeds this tile.
    Capped(Tile),
    /// The right answer, cut to a signed 16-bit number.
    Wrapped,
}

impl Mistake {
    /// What a program with this mistake prints when the problem allows `moves` moves.
    pub fn answer(&self, board: &Board, moves: usize) -> i64 {
        self.search(board, moves, &mut Budget::unbounded())
    }

    pub fn is_caught_by(&self, board: &Board, moves: usize) -> bool {
        self.answer(board, moves) != fast::answer(board, moves)
    }

    /// The answer, unless it takes more than `budget` to find.
    pub fn answer_within(&self, board: &Board, moves: usize, budget: &mut Budget) -> Option<i64> {
        if budget.is_spent() {
            return None;
        }
        let answer = self.search(board, moves, budget);
        (!budget.is_spent()).then_some(answer)
    }

    /// Whether the answer is wrong, unless it takes more than `budget` to find.
    pub fn is_wrong_on(&self, board: &Board, moves: usize, budget: &mut Budget) -> Option<bool> {
        let answer = self.answer_within(board, moves, budget)?;
        Some(answer != budget.answer(board, moves))
    }

    fn search(&self, board: &Board, moves: usize, budget: &mut Budget) -> i64 {
        let moves = self.move_count.unwrap_or(moves);
        let value = |tile| i64::from(tile_value(tile));
        match self.model {
            Model::Correct => budget.answer(board, moves),
            Model::Tree(tree, initial) => match tree.best_tile(board, moves, budget) {
                0 => initial,
                tile => value(tile).max(initial),
            },
            Model::Pruned(search) => value(search.best_tile(board, moves, budget)),
            Model::Shared(search) => value(search.best_tile(board, moves, budget)),
            Model::Capped(cap) => budget.answer(board, moves).min(value(cap)),
            Model::Wrapped => i64::from(budget.answer(board, moves) as i16),
        }
    }

    /// Letters in the order `UDLR`; all four for a mistake that is not tied to a direction.
    pub fn directions_text(&self) -> String {
        self.directions.text()
    }

    /// Unique within a catalogue, as in `merges-twice L` or `move-count 4`.
    pub fn label(&self) -> String {
        let mut words = vec![self.id.to_owned()];
        words.extend((self.directions != Directions::ALL).then(|| self.directions_text()));
        words.extend((!self.variant.is_empty()).then(|| self.variant.clone()));
        words.join(" ")
    }

    /// Whether this is a main variant, in all directions or in one: a row of `audit`.
    pub fn is_basic(&self) -> bool {
        self.basic
    }

    /// This mistake with `other` made as well, where one solver can model both. Such pairs are
    /// never named, but a diagnosis must rule them out.
    pub fn combined_with(&self, other: &Self) -> Option<Self> {
        let mut both = self.clone();
        both.move_count = other.move_count.or(self.move_count);
        both.model = match (self.model, other.model) {
            (model, Model::Correct) | (Model::Correct, model) => model,
            (Model::Tree(tree, initial), Model::Tree(over, _)) => {
                Model::Tree(tree.with(over), initial)
            }
            _ => return None,
        };
        (both != *self).then_some(both)
    }

    /// Whether single moves go wrong, rather than the search over them.
    pub fn breaks_rules(&self) -> bool {
        matches!(self.model, Model::Tree(tree, _) if tree.plays != Tree::CORRECT.plays)
    }

    /// The board after one move, as a program with this mistake plays it.
    pub fn moved(&self, board: &Board, direction: Direction) -> Board {
        let play = match self.model {
            Model::Tree(tree, _) => tree.plays[direction as usize],
            _ => Move::CORRECT,
        };
        let (side, mut cells) = (board.side(), flatten(board));
        play.play(&mut cells, side, direction);
        Board::from_fn(side, |row, column| cells[row * side + column])
    }
}
