//! The rules, written to be obviously right. Everything faster is tested against this.

use super::board::{Board, Cell, Direction, Tile};

/// Plays one move, and calls `on_merge` with the cell of each tile that it makes.
pub fn play(board: &Board, direction: Direction, mut on_merge: impl FnMut(Cell)) -> Board {
    let side = board.side();
    let mut after = Board::empty(side);
    for line in 0..side {
        let cells = (0..side).map(|depth| direction.cell(side, line, depth));
        let mut tiles = cells
            .clone()
            .map(|cell| board[cell])
            .filter(|&tile| tile != 0)
            .peekable();
        for cell in cells {
            let Some(tile) = tiles.next() else { break };
            after[cell] = tile;
            if tiles.next_if_eq(&tile).is_some() {
                after[cell] += 1;
                on_merge(cell);
            }
        }
    }
    after
}

pub fn moved(board: &Board, direction: Direction) -> Board {
    play(board, direction, |_| {})
}

#[cfg(test)]
pub fn after(board: &Board, moves: &[Direction]) -> Board {
    moves
        .iter()
        .fold(board.clone(), |board, &next| moved(&board, next))
}

/// Whether no move changes the board.
pub fn is_frozen(board: &Board) -> bool {
    Direction::ALL
        .map(|to| moved(board, to))
        .iter()
        .all(|after| after == board)
}

/// The largest tile reachable in `moves` moves, by trying every sequence.
pub fn best_tile(board: &Board, moves: usize) -> Tile {
    if moves == 0 {
        return board.largest();
    }
    let after = |direction| best_tile(&moved(board, direction), moves - 1);
    Direction::ALL.into_iter().map(after).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::game2048::symmetry::Symmetry;

    #[test]
    fn single_moves_follow_the_rules_in_every_direction() {
        let top_row = |row| Board::of(&format!("{row} / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"));
        for (before, after) in [
            ("2 2 4 0", "4 4 0 0"),
            ("4 2 2 0", "4 4 0 0"),
            ("2 2 2 0", "4 2 0 0"),
            ("2 2 2 2", "4 4 0 0"),
            ("2 0 0 2", "4 0 0 0"),
            ("2 4 2 0", "2 4 2 0"),
            ("2 2 4 4", "4 8 0 0"),
            ("0 0 0 8", "8 0 0 0"),
        ] {
            for symmetry in Symmetry::all() {
                let direction = symmetry.direction(Direction::Left);
                assert_eq!(
                    moved(&symmetry.board(&top_row(before)), direction),
                    symmetry.board(&top_row(after))
                );
            }
        }
    }

    #[test]
    fn the_sample_reaches_16() {
        assert_eq!(best_tile(&Board::of("2 2 2 / 4 4 4 / 8 8 8"), 5), 4);
    }
}
