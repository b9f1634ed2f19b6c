//! Small boards on which many mistakes show at once. They catch unknown faults well too.

use crate::problems::game2048::board::Board;
use crate::problems::game2048::generate::table;

/// Each board's label is its number of moves.
const TABLE: &str = include_str!("traps.txt");

/// The traps of one side. Each catches the most of what those before it miss.
pub fn traps(moves: usize, side: usize) -> Vec<Board> {
    let wanted = table::entries(TABLE)
        .filter(|(label, board)| label.parse() == Ok(moves) && board.side() == side);
    wanted.map(|(_, board)| board).collect()
}
