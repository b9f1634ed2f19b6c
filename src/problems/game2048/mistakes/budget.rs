//! A bound on computing that counts work instead of time, so that results never vary.

use crate::problems::game2048::board::{Board, Tile, tile_value};
use crate::problems::game2048::fast;

/// Work that may still be done. One unit is about the cost of moving one cell.
#[derive(Debug)]
pub struct Budget(u64);

/// What a move costs apart from its cells.
const OVERHEAD: usize = 16;

impl Budget {
    pub const fn new(units: u64) -> Self {
        Self(units)
    }

    pub const fn unbounded() -> Self {
        Self(u64::MAX)
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Lets `work` use at most `units` of this budget.
    pub fn limited_to<T>(&mut self, units: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let allowed = units.min(self.0);
        let mut share = Self(allowed);
        let result = work(&mut share);
        self.0 -= allowed - share.0;
        result
    }

    /// The right answer. It is paid for, but is given even if the budget runs out.
    pub fn answer(&mut self, board: &Board, moves: usize) -> i64 {
        tile_value(self.best_tile(board, moves)).into()
    }

    pub(super) fn best_tile(&mut self, board: &Board, moves: usize) -> Tile {
        // The fast solver keeps no count of its work, which about doubles with each move until a
        // small board runs out of positions.
        let side = board.side();
        self.pay(side.pow(3).min(4 + (1 << moves) / 4), side);
        fast::best_tile(board, moves)
    }

    /// Pays for `moves` moves on a board of this side, and tells whether any budget is left.
    pub(super) fn pay(&mut self, moves: usize, side: usize) -> bool {
        let units = moves * (side * side + OVERHEAD);
        self.0 = self.0.saturating_sub(units as u64);
        !self.is_spent()
    }
}
