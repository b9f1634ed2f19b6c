//! A row in 64-bit words, eight lanes to each, for any processor.
//!
//! A lane is the low seven bits of a byte. The eighth stays clear, and absorbs borrows.

use super::row::Row;
use super::search;
use crate::problems::game2048::board::{Board, Tile};

const LANES: usize = 8;
const ONES: u64 = 0x0101_0101_0101_0101;
const GUARDS: u64 = ONES << 7;

pub fn best_tile(board: &Board, moves: usize) -> Tile {
    search::best_tile::<Words<1>, Words<2>, Words<3>>(board, moves)
}

#[derive(Clone, Copy)]
struct Words<const COUNT: usize>([u64; COUNT]);

impl<const COUNT: usize> Words<COUNT> {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for at in 0..COUNT {
            self.0[at] = operation(self.0[at], other.0[at]);
        }
        self
    }
}

impl<const COUNT: usize> Row for Words<COUNT> {
    #[inline(never)]
    fn compiled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(tiles: &[Tile]) -> Self {
        let mut lanes = [[0; LANES]; COUNT];
        lanes.as_flattened_mut()[..tiles.len()].copy_from_slice(tiles);
        Self(lanes.map(u64::from_le_bytes))
    }

    #[inline(always)]
    fn splat(tile: Tile) -> Self {
        Self([u64::from_le_bytes([tile; LANES]); COUNT])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.combine(other, |a, b| {
            // Only a lane with no difference leaves its guard unborrowed.
            let same = GUARDS.wrapping_sub(a ^ b) & GUARDS;
            same.wrapping_sub(same >> 7)
        })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    fn unless(self, mask: Self) -> Self {
        self.combine(mask, |word, mask| word & !mask)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        self.combine(yes, |mask, word| word & mask)
            .or(no.unless(self))
    }

    #[inline(always)]
    fn increment(self, mask: Self) -> Self {
        self.combine(mask, |word, mask| word.wrapping_add(mask & ONES))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |bits, word| bits | word) == 0
    }

    #[inline(always)]
    fn sum(self) -> usize {
        // Multiplying gathers a word's lanes in its top byte.
        let sums = self.0.iter().map(|word| word.wrapping_mul(ONES) >> 56);
        sums.sum::<u64>() as usize
    }

    #[inline(always)]
    fn has_neighbours(self, gaps: Self) -> bool {
        // A carry starts at each tile's guard, and runs through the gaps to the next occupied lane.
        let (mut reached, mut carry) = (0, false);
        for at in 0..COUNT {
            let sum;
            (sum, carry) = (gaps.0[at] | GUARDS).carrying_add(self.0[at] << 1 & GUARDS, carry);
            reached |= sum & self.0[at];
        }
        reached != 0
    }

    #[inline(always)]
    fn transpose<const SIDE: usize>(rows: &[Self; SIDE]) -> [Self; SIDE] {
        let mut columns = [Self::splat(0); SIDE];
        for down in 0..COUNT {
            let mut band = [Self::splat(0); LANES];
            for (at, row) in band.iter_mut().enumerate() {
                *row = rows.get(down * LANES + at).copied().unwrap_or(*row);
            }
            swap_corners::<4, COUNT>(&mut band, 0x0000_0000_ffff_ffff);
            swap_corners::<2, COUNT>(&mut band, 0x0000_ffff_0000_ffff);
            swap_corners::<1, COUNT>(&mut band, 0x00ff_00ff_00ff_00ff);
            for (at, column) in columns.iter_mut().enumerate() {
                column.0[down] = band[at % LANES].0[at / LANES];
            }
        }
        columns
    }
}

/// Swaps the top right and bottom left quarters of each square of side `2 * STEP`.
/// `left` covers the lanes in the squares' left halves.
#[inline(always)]
fn swap_corners<const STEP: usize, const COUNT: usize>(
    band: &mut [Words<COUNT>; LANES],
    left: u64,
) {
    for top in 0..LANES {
        if top & STEP == 0 {
            let (upper, lower) = (band[top], band[top + STEP]);
            let difference = upper.combine(lower, |a, b| (a >> (8 * STEP) ^ b) & left);
            band[top] = upper.combine(difference, |word, bits| word ^ bits << (8 * STEP));
            band[top + STEP] = lower.combine(difference, |word, bits| word ^ bits);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::game2048::fast::sheet::check_against_plain;

    #[test]
    fn sheets_follow_the_plain_rules() {
        check_against_plain::<Words<1>, 4>();
        check_against_plain::<Words<1>, 8>();
        check_against_plain::<Words<2>, 12>();
        check_against_plain::<Words<2>, 16>();
        check_against_plain::<Words<3>, 20>();
    }
}
