//! What the search needs from a vector of tiles.

use crate::problems::game2048::board::Tile;

/// One row of a board, a tile in each lane. Lanes hold numbers below 128.
///
/// A mask is a row that comes from `equals`, with each lane all ones or all zeros.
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
    /// Adds up the lanes, each of which is below 32.
    fn sum(self) -> usize;
    /// Whether two lanes of this mask have nothing but `gaps` between them.
    /// No lane is in both masks.
    fn has_neighbours(self, gaps: Self) -> bool;

    fn transpose<const SIDE: usize>(rows: &[Self; SIDE]) -> [Self; SIDE];
}
