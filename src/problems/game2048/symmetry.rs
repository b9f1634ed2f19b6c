//! The eight rotations and mirror images of a board, none of which changes its answer.

use super::board::{Board, Cell, Direction};

/// A rotation or a mirror image. It transposes first, then flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::nth)
    }

    /// Wraps around after the eighth.
    pub fn nth(index: usize) -> Self {
        Self {
            transpose: index & 4 != 0,
            flip_rows: index & 2 != 0,
            flip_columns: index & 1 != 0,
        }
    }

    pub fn name(self) -> &'static str {
        match (self.transpose, self.flip_rows, self.flip_columns) {
            (false, false, false) => "identity",
            (false, false, true) => "mirror-left-right",
            (false, true, false) => "mirror-top-bottom",
            (false, true, true) => "rotate-180",
            (true, false, false) => "transpose",
            (true, false, true) => "rotate-clockwise",
            (true, true, false) => "rotate-anticlockwise",
            (true, true, true) => "anti-transpose",
        }
    }

    /// The cell of the original that lands at this cell.
    pub fn source(self, side: usize, (row, column): Cell) -> Cell {
        let flip = |flipped, at| if flipped { side - 1 - at } else { at };
        let (row, column) = (flip(self.flip_rows, row), flip(self.flip_columns, column));
        match self.transpose {
            true => (column, row),
            false => (row, column),
        }
    }

    pub fn board(self, board: &Board) -> Board {
        Board::from_fn(board.side(), |row, column| {
            board[self.source(board.side(), (row, column))]
        })
    }

    /// The move on the transformed board that matches `direction` on the original.
    pub fn direction(self, direction: Direction) -> Direction {
        let vertical = direction.is_vertical() != self.transpose;
        let forward = matches!(direction, Direction::Down | Direction::Right);
        let flipped = if vertical {
            self.flip_rows
        } else {
            self.flip_columns
        };
        Direction::ALL[2 * usize::from(!vertical) + usize::from(forward != flipped)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::game2048::plain::moved;

    #[test]
    fn moves_commute_with_symmetries() {
        let board = Board::of("2 2 2 / 0 4 2 / 8 4 0");
        for symmetry in Symmetry::all() {
            for direction in Direction::ALL {
                assert_eq!(
                    moved(&symmetry.board(&board), symmetry.direction(direction)),
                    symmetry.board(&moved(&board, direction))
                );
            }
        }
    }

    #[test]
    fn a_clockwise_turn_takes_the_top_left_to_the_top_right() {
        let turn = Symmetry::all()
            .find(|symmetry| symmetry.name() == "rotate-clockwise")
            .unwrap();
        assert_eq!(turn.board(&Board::of("2 4 / 0 0")), Board::of("0 2 / 0 4"));
    }
}
