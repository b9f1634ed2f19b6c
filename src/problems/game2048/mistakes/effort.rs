//! A bound on thinking that counts work instead of time, so that results never vary.

/// Work that may still be done. One unit is about the cost of moving one cell.
#[derive(Debug)]
pub struct Effort(u64);

/// What a move costs apart from its cells.
const OVERHEAD: usize = 16;

impl Effort {
    pub const fn new(units: u64) -> Self {
        Self(units)
    }

    pub const fn unbounded() -> Self {
        Self(u64::MAX)
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Lets `work` use at most `units` of this effort.
    pub fn lend<T>(&mut self, units: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let lent = units.min(self.0);
        let mut share = Self(lent);
        let result = work(&mut share);
        self.0 -= lent - share.0;
        result
    }

    /// Pays for `moves` moves on a board of this side, and tells whether any effort is left.
    pub(super) fn pay(&mut self, moves: usize, side: usize) -> bool {
        let units = moves * (side * side + OVERHEAD);
        self.0 = self.0.saturating_sub(units as u64);
        !self.is_spent()
    }
}
