//! Small boards on which many mistakes show at once. They catch unknown faults well too.

use crate::game2048::board::{Board, Tile};

/// Each line is a number of moves, then rows of exponents in hexadecimal. `derive` makes it.
const TABLE: &str = include_str!("traps.txt");

/// The traps of one side. Each catches the most of what those before it miss.
pub fn traps(moves: usize, side: usize) -> Vec<Board> {
    let lines = TABLE.lines().filter_map(|line| line.split_once(' '));
    lines
        .filter(|(count, rows)| count.parse() == Ok(moves) && rows.split(' ').count() == side)
        .map(|(_, rows)| {
            let mut tiles = rows.chars().filter_map(|digit| digit.to_digit(16));
            Board::from_fn(side, |_, _| tiles.next().unwrap_or(0) as Tile)
        })
        .collect()
}
