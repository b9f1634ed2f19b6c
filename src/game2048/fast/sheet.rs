//! A board as a stack of vectors, on which every column moves up at once.

use super::row::{BLOCK, Row};
use crate::game2048::board::{Board, Tile};

/// A board padded with empty cells to `SIDE` rows and columns.
#[derive(Clone, Copy)]
pub struct Sheet<R, const SIDE: usize>([R; SIDE]);

/// The first half of a move up.
pub struct Merged<R, const SIDE: usize> {
    /// Each column holds the right tiles in the right order, with gaps still between them.
    pub sheet: Sheet<R, SIDE>,
    pub any_pair: bool,
    /// Whether some column had three equal tiles running, gaps aside.
    pub any_triple: bool,
}

impl<R: Row, const SIDE: usize> Sheet<R, SIDE> {
    #[inline(always)]
    pub fn load(board: &Board) -> Self {
        let mut rows = [R::splat(0); SIDE];
        for (row, tiles) in rows.iter_mut().zip(board.rows()) {
            *row = R::load(tiles);
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn count(&self, tile: Tile) -> usize {
        let mut counts = R::splat(0);
        for row in &self.0 {
            counts = counts.increment(row.equals(R::splat(tile)));
        }
        counts.sum()
    }

    /// Whether no column has a gap above a tile.
    #[inline(always)]
    pub fn is_packed(&self) -> bool {
        let empty = R::splat(0);
        let mut loose = empty;
        for depth in 1..SIDE {
            loose = loose.or(self.0[depth - 1].equals(empty).select(self.0[depth], empty));
        }
        loose.is_zero()
    }

    #[inline(always)]
    pub fn merge(&self) -> Merged<R, SIDE> {
        let empty = R::splat(0);
        let mut rows = [empty; SIDE];
        let (mut pairs, mut triples) = (empty, empty);
        // `waiting` is held back until the next tile shows whether the two merge.
        let (mut waiting, mut previous) = (self.0[0], self.0[0]);
        for depth in 1..SIDE {
            let tile = self.0[depth];
            let gap = tile.equals(empty);
            let pair = tile.equals(waiting).unless(gap);
            pairs = pairs.or(pair);
            triples = triples.or(tile.equals(previous).unless(gap).unless(pair));
            rows[depth - 1] = waiting.increment(pair).unless(gap);
            waiting = gap.select(waiting, tile.unless(pair));
            previous = gap.select(previous, tile);
        }
        rows[SIDE - 1] = waiting;
        Merged {
            sheet: Self(rows),
            any_pair: !pairs.is_zero(),
            any_triple: !triples.is_zero(),
        }
    }

    /// The second half of a move up: closes the gaps.
    #[inline(always)]
    pub fn packed(&self) -> Self {
        let empty = R::splat(0);
        let mut rows = self.0;
        for top in (0..SIDE - 1).rev() {
            let gap = rows[top].equals(empty);
            for depth in top..SIDE - 1 {
                rows[depth] = gap.select(rows[depth + 1], rows[depth]);
            }
            rows[SIDE - 1] = rows[SIDE - 1].unless(gap);
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn upside_down(&self) -> Self {
        let mut rows = self.0;
        for (depth, row) in rows.iter_mut().enumerate() {
            *row = self.0[SIDE - 1 - depth];
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        let empty = R::splat(0);
        let (mut left, mut right) = ([empty; BLOCK], [empty; BLOCK]);
        for depth in 0..BLOCK.min(SIDE) {
            let below = self.0.get(depth + BLOCK).copied().unwrap_or(empty);
            [left[depth], right[depth]] = self.0[depth].regroup(below);
        }
        let (left, right) = (transpose_blocks(left), transpose_blocks(right));
        let mut rows = [empty; SIDE];
        for (depth, row) in rows.iter_mut().enumerate() {
            *row = if depth < BLOCK {
                left[depth]
            } else {
                right[depth - BLOCK]
            };
        }
        Self(rows)
    }
}

/// A riffle rotates the eight bits of a cell's (row, lane) by one, so four swap row and lane.
#[inline(always)]
fn transpose_blocks<R: Row>(rows: [R; BLOCK]) -> [R; BLOCK] {
    riffle(riffle(riffle(riffle(rows))))
}

#[inline(always)]
fn riffle<R: Row>(rows: [R; BLOCK]) -> [R; BLOCK] {
    let mut mixed = rows;
    for at in 0..BLOCK / 2 {
        [mixed[2 * at], mixed[2 * at + 1]] = rows[at].zip(rows[at + BLOCK / 2]);
    }
    mixed
}
