//! The depth-first search and its cuts, for any kind of row.
//!
//! Mirroring or transposing a board keeps its answer, so every move is played as "up" on a
//! flipped or transposed sheet, which is never flipped back.

use super::row::Row;
use super::sheet::Sheet;
use crate::problems::game2048::board::{Board, MAX_SIDE, Tile};

/// The three kinds of row have at least 8, 16 and 20 lanes.
pub fn best_tile<Narrow: Row, Medium: Row, Wide: Row>(board: &Board, moves: usize) -> Tile {
    match board.side() {
        ..=4 => solve::<Narrow, 4>(board, moves),
        5..=8 => solve::<Narrow, 8>(board, moves),
        9..=12 => solve::<Medium, 12>(board, moves),
        13..=16 => solve::<Medium, 16>(board, moves),
        _ => solve::<Wide, MAX_SIDE>(board, moves),
    }
}

fn solve<R: Row, const SIDE: usize>(board: &Board, moves: usize) -> Tile {
    R::compiled(
        #[inline(always)]
        || {
            let (sheet, best) = Sheet::<R, SIDE>::load(board);
            let mut search = Search { best };
            if search.could_improve(&sheet, moves) {
                search.visit(&sheet, moves, Vertical::Always);
            }
            search.best
        },
    )
}

/// When a vertical move may lead somewhere that no other branch does.
#[derive(Clone, Copy, PartialEq)]
enum Vertical {
    Always,
    IfItMerges,
    Never,
}

struct Search {
    /// The largest tile on any sheet so far.
    best: Tile,
}

impl Search {
    fn visit<R: Row, const SIDE: usize>(
        &mut self,
        sheet: &Sheet<R, SIDE>,
        moves: usize,
        vertical: Vertical,
    ) {
        R::compiled(
            #[inline(always)]
            || {
                // The last move helps only by merging two of the best tile.
                if moves == 1 {
                    self.best += Tile::from(sheet.has_pair(self.best));
                    return;
                }
                self.move_vertically(&sheet.transposed(), moves, Vertical::Always);
                if vertical != Vertical::Never {
                    self.move_vertically(sheet, moves, vertical);
                }
            },
        );
    }

    /// Searches the sequences that start with up or down.
    #[inline(always)]
    fn move_vertically<R: Row, const SIDE: usize>(
        &mut self,
        sheet: &Sheet<R, SIDE>,
        moves: usize,
        vertical: Vertical,
    ) {
        // A run of k equal tiles makes k / 2 pairs from either end, so up and down leave the
        // same tiles. One merge thus gives the largest tile, and the bound, for both.
        let (up, any_pair) = sheet.merged();
        if !any_pair && vertical == Vertical::IfItMerges {
            return;
        }
        // No tile was above `best`, so none is now above `best + 1`.
        if any_pair && up.count(self.best + 1) > 0 {
            self.best += 1;
        }
        let moves = moves - 1;
        if !self.could_improve(&up, moves) {
            return;
        }
        let best_before = self.best;
        let any_triple = any_pair && sheet.has_triple();

        // A vertical move sees only the order of the tiles in each column. Without pairs that
        // order is unchanged, so a second one could have been played at once. Without triples
        // up and down leave the same order, so a second one need follow only up; and if it
        // merges nothing, it gives the board that it would have given at once.
        let (after_up, after_down) = match (any_pair, any_triple) {
            (false, _) => (Vertical::Never, Vertical::Never),
            (true, false) => (Vertical::IfItMerges, Vertical::Never),
            (true, true) => (Vertical::Always, Vertical::Always),
        };
        // A move that changes nothing only wastes one of the moves left.
        if any_pair || !sheet.is_packed() {
            self.visit(&up.packed(), moves, after_up);
        }
        if self.best != best_before && !self.could_improve(&up, moves) {
            return;
        }
        let down = if any_triple {
            sheet.upside_down().merged().0
        } else {
            up.upside_down()
        };
        self.visit(&down.packed(), moves, after_down);
    }

    /// Whether the tiles could beat `best` if they were free to meet wherever they lie.
    ///
    /// A tile doubles at most once a move, so only the `moves` sizes from `best` downwards can
    /// end up in a better tile, and each one missing takes two of the size below.
    #[inline(always)]
    fn could_improve<R: Row, const SIDE: usize>(
        &self,
        sheet: &Sheet<R, SIDE>,
        moves: usize,
    ) -> bool {
        let mut missing = 1_usize;
        for tile in (1..=self.best).rev().take(moves) {
            missing = (2 * missing).saturating_sub(sheet.count(tile));
            if missing == 0 {
                return true;
            }
        }
        false
    }
}
