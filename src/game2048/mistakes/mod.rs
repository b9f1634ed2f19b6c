//! Known ways to get the problem wrong, each a working solver.

mod advice;
mod catalogue;
mod cells;
mod directions;
mod ordered;
mod rule;
mod shared;
#[cfg(test)]
mod tests;
mod tree;

pub use advice::{Advice, advice};
pub use catalogue::catalogue;
pub use directions::Directions;

use super::board::{Board, Direction, Tile, tile_value};
use super::fast;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub id: &'static str,
    pub directions: Directions,
    /// Tells apart the ways of making one mistake; empty for the usual way.
    pub variant: String,
    basic: bool,
    model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    /// `initial` is the value that the answer starts from.
    Tree {
        tree: tree::Tree,
        initial: i64,
    },
    Pruned(ordered::Pruned),
    Shared(shared::Shared),
    MoveCount(usize),
    /// The answer never exceeds this tile.
    Capped(Tile),
    /// The right answer, cut to a signed 16-bit number.
    Wrapped,
}

impl Mistake {
    /// What a program with this mistake prints when the problem allows `moves` moves.
    pub fn answer(&self, board: &Board, moves: usize) -> i64 {
        let value = |tile| i64::from(tile_value(tile));
        match self.model {
            Model::Tree { tree, initial } => match tree.best_tile(board, moves) {
                0 => initial,
                tile => value(tile).max(initial),
            },
            Model::Pruned(search) => value(search.best_tile(board, moves)),
            Model::Shared(search) => value(search.best_tile(board, moves)),
            Model::MoveCount(count) => value(fast::best_tile(board, count)),
            Model::Capped(cap) => value(fast::best_tile(board, moves).min(cap)),
            Model::Wrapped => i64::from(value(fast::best_tile(board, moves)) as i16),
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

    /// For `move-count`: how many moves the program makes.
    pub fn move_count(&self) -> Option<usize> {
        match self.model {
            Model::MoveCount(count) => Some(count),
            _ => None,
        }
    }

    /// Whether single moves go wrong, rather than the search over them.
    pub fn breaks_rules(&self) -> bool {
        matches!(self.model, Model::Tree { tree, .. } if tree.plays != tree::Tree::RIGHT.plays)
    }

    /// The board after one move, as a program with this mistake plays it.
    pub fn moved(&self, board: &Board, direction: Direction) -> Board {
        let play = match self.model {
            Model::Tree { tree, .. } => tree.plays[direction as usize],
            _ => cells::Move::RIGHT,
        };
        let (side, mut cells) = (board.side(), cells::flatten(board));
        play.play(&mut cells, side, direction);
        Board::from_fn(side, |row, column| cells[row * side + column])
    }
}
