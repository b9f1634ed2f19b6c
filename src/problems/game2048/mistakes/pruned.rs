//! Depth-first searches that go wrong in a way that depends on the order of directions.

use super::budget::Budget;
use super::cells::{ByFingerprint, Move, add_up_to, fingerprint, flatten, largest};
use super::directions::Order;
use crate::problems::game2048::board::{Board, Tile};

/// A search that drops branches it should have followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pruned {
    pub order: Order,
    pub cut: Cut,
    pub recorded: Recorded,
    /// Whether the answer starts as the largest tile of the input.
    pub starts_from_input: bool,
    /// Whether a move that changes nothing ends its branch.
    pub skips_idle: bool,
}

/// Why a branch is dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// Cuts any board that is in the visited set.
    Seen {
        marks_root: bool,
        marks_leaves: bool,
    },
    /// Cuts as if N minus depth moves were left.
    SizeAsMoves,
}

/// When a board's largest tile updates the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recorded {
    BeforeCut,
    AfterCut,
    AtLeaves,
}

impl Pruned {
    pub fn best_tile(&self, board: &Board, moves: usize, budget: &mut Budget) -> Tile {
        let mut search = Search {
            pruned: self,
            side: board.side(),
            moves,
            ceiling: budget.best_tile(board, moves),
            best: match self.starts_from_input {
                true => board.largest(),
                false => 0,
            },
            seen: ByFingerprint::default(),
            budget,
        };
        let cells = flatten(board);
        search.visit(&cells, 0, &mut vec![0; cells.len() * moves]);
        search.best
    }
}

struct Search<'a> {
    pruned: &'a Pruned,
    side: usize,
    moves: usize,
    /// The right answer, which legal moves cannot beat.
    ceiling: Tile,
    best: Tile,
    seen: ByFingerprint<()>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    fn visit(&mut self, cells: &[Tile], depth: usize, spare: &mut [Tile]) {
        let (top, leaf) = (largest(cells), depth == self.moves);
        if self.pruned.recorded == Recorded::BeforeCut {
            self.best = self.best.max(top);
        }
        if self.cuts(cells, top, depth) {
            return;
        }
        if leaf || self.pruned.recorded == Recorded::AfterCut {
            self.best = self.best.max(top);
        }
        if leaf {
            return;
        }
        let (child, spare) = spare.split_at_mut(cells.len());
        for direction in self.pruned.order {
            if self.best < self.ceiling && self.budget.pay(1, self.side) {
                child.copy_from_slice(cells);
                Move::CORRECT.play(child, self.side, direction);
                if !(self.pruned.skips_idle && child == cells) {
                    self.visit(child, depth + 1, spare);
                }
            }
        }
    }

    fn cuts(&mut self, cells: &[Tile], top: Tile, depth: usize) -> bool {
        let left = self.moves - depth;
        match self.pruned.cut {
            Cut::Seen {
                marks_root,
                marks_leaves,
            } => {
                (depth > 0 || marks_root)
                    && (left > 0 || marks_leaves)
                    && self.seen.insert(fingerprint(cells, 0), ()).is_some()
            }
            Cut::SizeAsMoves => {
                let bound = usize::from(top) + self.side.saturating_sub(depth);
                let target = self.best + 1;
                // The last two tests only save time: they drop branches that cannot raise the best,
                // which is all that one branch passes to the next.
                bound <= usize::from(self.best)
                    || !add_up_to(cells, target.saturating_sub(left as Tile), target)
                    || (left > 1 && self.seen.insert(fingerprint(cells, depth), ()).is_some())
            }
        }
    }
}
