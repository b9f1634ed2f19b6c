//! A board as a stack of vectors, on which every column moves up at once.

use super::row::Row;
use crate::problems::game2048::board::{Board, Tile};

/// `for $depth in 1..$side`, written out so that rows stay in registers.
/// The compiler does not unroll loops this large by itself.
macro_rules! unrolled {
    (for $depth:ident in 1..$side:ident $body:block) => {
        const { assert!($side <= 20) };
        unrolled!($depth $side $body 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
    };
    ($depth:ident $side:ident $body:block $($value:literal)*) => {
        $(if const { $value < $side } {
            let $depth: usize = const { $value % $side };
            $body
        })*
    };
}

/// A board padded with empty cells to `SIDE` rows and columns.
///
/// Padding keeps the answer: it shifts all the tiles alike after a move down or right.
pub struct Sheet<R, const SIDE: usize>([R; SIDE]);

impl<R: Row, const SIDE: usize> Sheet<R, SIDE> {
    /// The sheet, and its largest tile.
    #[inline(always)]
    pub fn load(board: &Board) -> (Self, Tile) {
        let mut rows = [R::splat(0); SIDE];
        let mut largest = 0;
        for (depth, row) in rows.iter_mut().enumerate() {
            let mut tiles = [0; SIDE];
            for (column, tile) in tiles.iter_mut().enumerate() {
                *tile = board[(depth, column)];
                largest = largest.max(*tile);
            }
            *row = R::load(&tiles);
        }
        (Self(rows), largest)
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

    /// Whether some move merges two of `tile`.
    #[inline(always)]
    pub fn has_pair(&self, tile: Tile) -> bool {
        let empty = R::splat(0);
        let (mut in_row, mut in_columns, mut above) = (false, empty, empty);
        for row in &self.0 {
            let (here, gaps) = (row.equals(R::splat(tile)), row.equals(empty));
            in_row |= here.has_neighbours(gaps);
            in_columns = in_columns.or(here.select(above, empty));
            above = gaps.select(above, here);
        }
        in_row || !in_columns.is_zero()
    }

    /// Whether some column has three equal tiles running, gaps aside.
    #[inline(always)]
    pub fn has_triple(&self) -> bool {
        let empty = R::splat(0);
        // `repeated` is the last tile if it equals the one before it, and otherwise empty.
        let (mut triples, mut last, mut repeated) = (empty, self.0[0], empty);
        for &tile in &self.0[1..] {
            let gap = tile.equals(empty);
            let repeats = tile.equals(last);
            triples = triples.or(repeats.select(repeated, empty));
            repeated = gap.select(repeated, repeats.select(tile, empty));
            last = gap.select(last, tile);
        }
        !triples.is_zero()
    }

    /// The first half of a move up, and whether it merged anything.
    /// Each column gets the right tiles in the right order, with gaps still between them.
    #[inline(always)]
    pub fn merged(&self) -> (Self, bool) {
        let empty = R::splat(0);
        let mut rows = [empty; SIDE];
        let mut pairs = empty;
        // A tile is held back until the next one shows whether the two merge.
        let mut waiting = self.0[0];
        unrolled!(for depth in 1..SIDE {
            let tile = self.0[depth];
            let gap = tile.equals(empty);
            let pair = tile.equals(waiting).unless(gap);
            pairs = pairs.or(pair);
            rows[depth - 1] = waiting.increment(pair).unless(gap);
            waiting = gap.select(waiting, tile.unless(pair));
        });
        rows[SIDE - 1] = waiting;
        (Self(rows), !pairs.is_zero())
    }

    /// The second half of a move up: closes the gaps, lowest first.
    #[inline(always)]
    pub fn packed(&self) -> Self {
        R::compiled(
            #[inline(always)]
            || {
                let mut rows = self.0;
                unrolled!(for below in 1..SIDE {
                    let top = SIDE - 1 - below;
                    let gap = rows[top].equals(R::splat(0));
                    for depth in top..SIDE - 1 {
                        rows[depth] = gap.select(rows[depth + 1], rows[depth]);
                    }
                    rows[SIDE - 1] = rows[SIDE - 1].unless(gap);
                });
                Self(rows)
            },
        )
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
        Self(R::transpose(&self.0))
    }
}

/// Holds each operation to the plain rules, since a best tile can mask a wrong move.
#[cfg(test)]
pub fn check_against_plain<R: Row, const SIDE: usize>() {
    use crate::problems::game2048::board::Direction;
    use crate::problems::game2048::plain::{moved, play};

    for board in super::samples::boards("sheet", SIDE, 100) {
        let assert_holds = |sheet: Sheet<R, SIDE>, expected: Board| {
            let wanted = Sheet::<R, SIDE>::load(&expected).0;
            for (row, wanted) in sheet.0.into_iter().zip(wanted.0) {
                assert!(
                    row.or(wanted).unless(row.equals(wanted)).is_zero(),
                    "{board:?}"
                );
            }
        };
        let (sheet, largest) = Sheet::<R, SIDE>::load(&board);
        let up = moved(&board, Direction::Up);
        assert_eq!(largest, board.largest());
        assert_holds(
            sheet.transposed(),
            Board::from_fn(SIDE, |r, c| board[(c, r)]),
        );
        assert_holds(
            sheet.upside_down(),
            Board::from_fn(SIDE, |r, c| board[(SIDE - 1 - r, c)]),
        );

        let (merged, any_pair) = sheet.merged();
        assert_eq!(any_pair, up.tiles().count() < board.tiles().count());
        assert_eq!(!any_pair && sheet.is_packed(), up == board);
        assert_holds(merged.packed(), up);

        let has_triple = (0..SIDE).any(|column| {
            let cells = board.rows().map(|row| row[column]);
            let tiles: Vec<_> = cells.filter(|&tile| tile != 0).collect();
            tiles.windows(3).any(|run| run == [run[0]; 3])
        });
        assert_eq!(sheet.has_triple(), has_triple, "{board:?}");

        let mut paired = Vec::new();
        for direction in Direction::ALL {
            let after = moved(&board, direction);
            play(&board, direction, |cell| paired.push(after[cell] - 1));
        }
        for tile in 1..=largest {
            let count = board.tiles().filter(|&other| other == tile).count();
            assert_eq!(sheet.count(tile), count, "{board:?}");
            assert_eq!(sheet.has_pair(tile), paired.contains(&tile), "{board:?}");
        }
    }
}
