//! Known ways to get the problem wrong, each a working solver.

mod advice;
mod catalogue;
mod cells;
mod combined;
mod directions;
mod effort;
#[cfg(test)]
pub mod examples;
mod ordered;
mod rule;
mod sampler;
mod shared;
#[cfg(test)]
mod tests;
mod traps;
mod tree;

pub use advice::advice;
pub use catalogue::catalogue;
pub use directions::Directions;
pub use effort::Effort;
pub use sampler::Sampler;
pub use traps::traps;

use super::board::{Board, Direction, Tile, tile_value};
use super::fast;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub id: &'static str,
    pub directions: Directions,
    /// Tells apart the ways of making one mistake; empty for the usual way.
    pub variant: String,
    basic: bool,
    common: bool,
    model: Model,
    /// How many moves the program makes, if not as many as the problem allows.
    moves: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    Right,
    /// `initial` is the value that the answer starts from.
    Tree {
        tree: tree::Tree,
        initial: i64,
    },
    Pruned(ordered::Pruned),
    Shared(shared::Shared),
    /// The answer never exceeds this tile.
    Capped(Tile),
    /// The right answer, cut to a signed 16-bit number.
    Wrapped,
}

impl Mistake {
    /// What a program with this mistake prints when the problem allows `moves` moves.
    pub fn answer(&self, board: &Board, moves: usize) -> i64 {
        self.search(board, moves, &mut Effort::unbounded())
    }

    /// The answer, unless it takes more than `effort` to find.
    pub fn answer_within(&self, board: &Board, moves: usize, effort: &mut Effort) -> Option<i64> {
        if effort.is_spent() {
            return None;
        }
        let answer = self.search(board, moves, effort);
        (!effort.is_spent()).then_some(answer)
    }

    /// Whether the answer is wrong, unless it takes more than `effort` to find.
    pub fn is_wrong_on(&self, board: &Board, moves: usize, effort: &mut Effort) -> Option<bool> {
        let answer = self.answer_within(board, moves, effort)?;
        Some(answer != right_answer(board, moves, effort))
    }

    fn search(&self, board: &Board, moves: usize, effort: &mut Effort) -> i64 {
        let moves = self.moves.unwrap_or(moves);
        let value = |tile| i64::from(tile_value(tile));
        match self.model {
            Model::Right => right_answer(board, moves, effort),
            Model::Tree { tree, initial } => match tree.best_tile(board, moves, effort) {
                0 => initial,
                tile => value(tile).max(initial),
            },
            Model::Pruned(search) => value(search.best_tile(board, moves, effort)),
            Model::Shared(search) => value(search.best_tile(board, moves, effort)),
            Model::Capped(cap) => right_answer(board, moves, effort).min(value(cap)),
            Model::Wrapped => i64::from(right_answer(board, moves, effort) as i16),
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

    /// Whether real solutions are known to make this mistake, in some variant.
    pub fn is_common(&self) -> bool {
        self.common
    }

    /// For `move-count`: how many moves the program makes.
    pub fn move_count(&self) -> Option<usize> {
        self.moves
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

/// The reference's answer. It is charged to `effort`, but is given even if that runs out.
pub fn right_answer(board: &Board, moves: usize, effort: &mut Effort) -> i64 {
    tile_value(right_tile(board, moves, effort)).into()
}

fn right_tile(board: &Board, moves: usize, effort: &mut Effort) -> Tile {
    // The fast solver keeps no count of its work, which about doubles with each move until a
    // small board runs out of positions.
    let side = board.side();
    effort.pay(side.pow(3).min(4 + (1 << moves) / 4), side);
    fast::best_tile(board, moves)
}
