//! A row as plain bytes, in loops that the compiler turns into NEON or SSE2.

use super::row::{BLOCK, Row};
use super::search;
use crate::game2048::board::{Board, Tile};

pub fn best_tile(board: &Board, moves: usize) -> Tile {
    search::best_tile::<Bytes<BLOCK>, Bytes<{ 2 * BLOCK }>>(board, moves)
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Bytes<const LANES: usize>([u8; LANES]);

impl<const LANES: usize> Bytes<LANES> {
    #[inline(always)]
    fn from_fn(byte: impl Fn(usize) -> u8) -> Self {
        let mut lanes = [0; LANES];
        for (lane, slot) in lanes.iter_mut().enumerate() {
            *slot = byte(lane);
        }
        Self(lanes)
    }
}

impl<const LANES: usize> Row for Bytes<LANES> {
    #[inline(never)]
    fn compiled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(tiles: &[Tile]) -> Self {
        let mut lanes = [0; LANES];
        lanes[..tiles.len()].copy_from_slice(tiles);
        Self(lanes)
    }

    #[inline(always)]
    fn splat(tile: Tile) -> Self {
        Self([tile; LANES])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self::from_fn(|lane| u8::from(self.0[lane] == other.0[lane]).wrapping_neg())
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] | other.0[lane])
    }

    #[inline(always)]
    fn unless(self, mask: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] & !mask.0[lane])
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self::from_fn(|lane| yes.0[lane] & self.0[lane] | no.0[lane] & !self.0[lane])
    }

    #[inline(always)]
    fn increment(self, mask: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].wrapping_sub(mask.0[lane]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; LANES]
    }

    #[inline(always)]
    fn sum(self) -> usize {
        self.0
            .iter()
            .map(|&byte| u16::from(byte))
            .sum::<u16>()
            .into()
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let pick = |lane: usize, half| {
            let source = if lane.is_multiple_of(2) {
                &self
            } else {
                &other
            };
            source.0[lane / BLOCK * BLOCK + half + lane % BLOCK / 2]
        };
        [
            Self::from_fn(|lane| pick(lane, 0)),
            Self::from_fn(|lane| pick(lane, BLOCK / 2)),
        ]
    }

    #[inline(always)]
    fn regroup(mut self, mut other: Self) -> [Self; 2] {
        if LANES == BLOCK {
            return [self, Self::splat(0)];
        }
        self.0[BLOCK..].swap_with_slice(&mut other.0[..BLOCK]);
        [self, other]
    }
}
