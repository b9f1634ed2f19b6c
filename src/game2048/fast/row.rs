//! What the search needs from a vector of tiles.

use crate::game2048::board::Tile;

/// Lanes in a block. Vector units shuffle cheaply only within one.
pub const BLOCK: usize = 16;

/// One row of a board, a tile in each lane, in one or two blocks.
///
/// A mask is a row whose lanes are each 0 (false) or 255 (true).
pub trait Row: Copy {
    /// Runs `work` as a function compiled for this row's instructions.
    /// Only what is inlined into it benefits, hence `inline(always)` throughout the solver.
    fn compiled<T>(work: impl FnOnce() -> T) -> T;

    /// Lanes beyond `tiles` are empty.
    fn load(tiles: &[Tile]) -> Self;
    fn splat(tile: Tile) -> Self;

    fn equals(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// Clears the bits that are set in `mask`.
    fn unless(self, mask: Self) -> Self;
    /// Takes `yes` where this mask is true and `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// Adds one where `mask` is true.
    fn increment(self, mask: Self) -> Self;

    fn is_zero(self) -> bool;
    fn sum(self) -> usize;

    /// Interleaves two rows within each block: first their low halves, then their high halves.
    fn zip(self, other: Self) -> [Self; 2];
    /// Both rows' first blocks, then both rows' second blocks. A one-block row has no room
    /// for `other`, and returns itself and an empty row.
    fn regroup(self, other: Self) -> [Self; 2];
}
