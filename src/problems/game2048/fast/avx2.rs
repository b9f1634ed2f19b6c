//! A row in one AVX2 register.

use std::arch::x86_64::*;

use super::row::Row;
use super::search;
use crate::problems::game2048::board::{Board, Tile};

/// Lanes in half a register. AVX2 interleaves only within a half.
const HALF: usize = 16;

/// `None` if this processor lacks AVX2.
pub fn best_tile(board: &Board, moves: usize) -> Option<Tile> {
    is_x86_feature_detected!("avx2").then(|| search::best_tile::<Avx2, Avx2, Avx2>(board, moves))
}

/// Private, so that its methods can run only under `best_tile`, after the check for AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Row for Avx2 {
    #[inline(always)]
    fn compiled<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `best_tile` found AVX2.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn load(tiles: &[Tile]) -> Self {
        let mut lanes = [0; 2 * HALF];
        lanes[..tiles.len()].copy_from_slice(tiles);
        // SAFETY: `best_tile` found AVX2, and `lanes` holds the 32 bytes that are read.
        Self(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat(tile: Tile) -> Self {
        // SAFETY: `best_tile` found AVX2.
        Self(unsafe { _mm256_set1_epi8(tile.cast_signed()) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `best_tile` found AVX2.
        Self(unsafe { _mm256_cmpeq_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `best_tile` found AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn unless(self, mask: Self) -> Self {
        // SAFETY: `best_tile` found AVX2.
        Self(unsafe { _mm256_andnot_si256(mask.0, self.0) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: `best_tile` found AVX2.
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, self.0) })
    }

    #[inline(always)]
    fn increment(self, mask: Self) -> Self {
        // SAFETY: `best_tile` found AVX2.
        Self(unsafe { _mm256_sub_epi8(self.0, mask.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: `best_tile` found AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn sum(self) -> usize {
        // SAFETY: `best_tile` found AVX2.
        unsafe {
            let four = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
            let high = _mm256_extracti128_si256::<1>(four);
            let two = _mm_add_epi64(_mm256_castsi256_si128(four), high);
            _mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))) as usize
        }
    }

    #[inline(always)]
    fn has_neighbours(self, gaps: Self) -> bool {
        // SAFETY: `best_tile` found AVX2.
        let (tiles, gaps) = unsafe { (_mm256_movemask_epi8(self.0), _mm256_movemask_epi8(gaps.0)) };
        // A carry starts after each tile, and runs through the gaps to the next occupied lane.
        gaps.wrapping_add(tiles << 1) & tiles != 0
    }

    #[inline(always)]
    fn transpose<const SIDE: usize>(rows: &[Self; SIDE]) -> [Self; SIDE] {
        let empty = Self::splat(0);
        let (mut left, mut right) = ([empty; HALF], [empty; HALF]);
        for at in 0..HALF.min(SIDE) {
            let below = rows.get(at + HALF).copied().unwrap_or(empty);
            [left[at], right[at]] = rows[at].regroup(below);
        }
        let (left, right) = (transpose_halves(left), transpose_halves(right));
        let mut columns = [empty; SIDE];
        for (at, column) in columns.iter_mut().enumerate() {
            *column = if at < HALF {
                left[at]
            } else {
                right[at - HALF]
            };
        }
        columns
    }
}

impl Avx2 {
    /// Interleaves two rows within each half: the first eight lanes, then the last eight.
    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        // SAFETY: `best_tile` found AVX2.
        unsafe {
            [
                Self(_mm256_unpacklo_epi8(self.0, other.0)),
                Self(_mm256_unpackhi_epi8(self.0, other.0)),
            ]
        }
    }

    /// Both rows' low halves, then both rows' high halves.
    #[inline(always)]
    fn regroup(self, other: Self) -> [Self; 2] {
        // SAFETY: `best_tile` found AVX2.
        unsafe {
            [
                Self(_mm256_permute2x128_si256::<0x20>(self.0, other.0)),
                Self(_mm256_permute2x128_si256::<0x31>(self.0, other.0)),
            ]
        }
    }
}

/// A riffle rotates the eight bits of a cell's (row, lane) by one, so four swap row and lane.
#[inline(always)]
fn transpose_halves(rows: [Avx2; HALF]) -> [Avx2; HALF] {
    riffle(riffle(riffle(riffle(rows))))
}

#[inline(always)]
fn riffle(rows: [Avx2; HALF]) -> [Avx2; HALF] {
    let mut mixed = rows;
    for at in 0..HALF / 2 {
        [mixed[2 * at], mixed[2 * at + 1]] = rows[at].zip(rows[at + HALF / 2]);
    }
    mixed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::game2048::fast::sheet::check_against_plain;

    #[test]
    fn sheets_follow_the_plain_rules() {
        if !is_x86_feature_detected!("avx2") {
            eprintln!("skipped: this processor lacks AVX2");
            return;
        }
        check_against_plain::<Avx2, 4>();
        check_against_plain::<Avx2, 8>();
        check_against_plain::<Avx2, 12>();
        check_against_plain::<Avx2, 16>();
        check_against_plain::<Avx2, 20>();
    }
}
