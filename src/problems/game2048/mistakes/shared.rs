//! Searches that move one board in place and fail to put it back.

use super::budget::Budget;
use super::cells::{ByFingerprint, Move, add_up_to, fingerprint, flatten, largest};
use super::directions::Order;
use crate::problems::game2048::board::{Board, Direction, Tile};

/// A search whose branches share a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shared {
    pub order: Order,
    pub sharing: Sharing,
}

/// What the branches share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sharing {
    /// Nothing is ever restored.
    OneBoard,
    /// Each call copies the board once, and plays all four moves on that copy.
    CopyPerCall,
    /// Every call saves to, and restores from, the same backup.
    OneBackup,
    /// A loop over all sequences never resets the board.
    AcrossSequences,
}

impl Shared {
    pub fn best_tile(&self, board: &Board, moves: usize, budget: &mut Budget) -> Tile {
        let mut cells = flatten(board);
        let mut search = Search {
            order: self.order,
            side: board.side(),
            best: board.largest(),
            outcomes: ByFingerprint::default(),
            budget,
        };
        match self.sharing {
            Sharing::OneBoard => search.never_restore(&mut cells, moves, false),
            Sharing::OneBackup => search.never_restore(&mut cells, moves, true),
            Sharing::CopyPerCall => search.copy_per_call(cells, moves),
            Sharing::AcrossSequences => search.never_reset(cells, moves),
        }
        search.best
    }
}

struct Search<'a> {
    order: Order,
    side: usize,
    best: Tile,
    /// The board that a call leaves behind, by its board and the moves left.
    outcomes: ByFingerprint<Vec<Tile>>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    fn play(&mut self, cells: &mut [Tile], direction: Direction) {
        self.budget.pay(1, self.side);
        Move::CORRECT.play(cells, self.side, direction);
        self.best = self.best.max(largest(cells));
    }

    /// With one backup, the deepest calls do restore their moves, and the backup that they leave
    /// equals the board, so every restore above them does nothing.
    fn never_restore(&mut self, cells: &mut Vec<Tile>, left: usize, one_backup: bool) {
        if left == 0 || self.budget.is_spent() || !add_up_to(cells, 0, self.best + 1) {
            return;
        }
        let key = fingerprint(cells, left);
        if let Some(outcome) = self.outcomes.get(&key) {
            return cells.clone_from(outcome);
        }
        for direction in self.order {
            if left == 1 && one_backup {
                self.play(&mut cells.clone(), direction);
            } else {
                self.play(cells, direction);
                self.never_restore(cells, left - 1, one_backup);
            }
        }
        self.outcomes.insert(key, cells.clone());
    }

    fn copy_per_call(&mut self, mut cells: Vec<Tile>, left: usize) {
        if left == 0 || self.budget.is_spent() || !add_up_to(&cells, 0, self.best + 1) {
            return;
        }
        let key = fingerprint(&cells, left);
        if self.outcomes.insert(key, Vec::new()).is_some() {
            return;
        }
        for direction in self.order {
            self.play(&mut cells, direction);
            self.copy_per_call(cells.clone(), left - 1);
        }
    }

    fn never_reset(&mut self, mut cells: Vec<Tile>, moves: usize) {
        for sequence in 0..1usize << (2 * moves) {
            if self.budget.is_spent() || !has_pair(&cells) {
                return;
            }
            for place in (0..moves).rev() {
                self.play(&mut cells, self.order[sequence >> (2 * place) & 3]);
            }
        }
    }
}

fn has_pair(cells: &[Tile]) -> bool {
    let values = cells.iter().fold(0u32, |values, &tile| values | 1 << tile) >> 1;
    (values.count_ones() as usize) < cells.iter().filter(|&&tile| tile != 0).count()
}
