//! The text of the tables: a label and a board on each line, as in `sixth-move 12./3.a/..1`.
//! A cell is its exponent in hexadecimal, or a dot when empty.

use crate::problems::game2048::board::{Board, Direction, Tile};

pub const HEADER: &str = "# Written by `banrye derive`.\n";

pub fn entries(text: &str) -> impl Iterator<Item = (&str, Board)> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines
        .filter_map(|line| line.split_once(' '))
        .map(|(label, rows)| (label, board(rows)))
}

fn board(rows: &str) -> Board {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    Board::from_fn(rows.len(), |row, column| {
        char::from(rows[row][column]).to_digit(16).unwrap_or(0) as Tile
    })
}

pub fn line(label: &str, board: &Board) -> String {
    let cell = |&tile: &Tile| char::from(b".123456789a"[usize::from(tile)]);
    let rows: Vec<String> = board
        .rows()
        .map(|row| row.iter().map(cell).collect())
        .collect();
    format!("{label} {}\n", rows.join("/"))
}

/// A needle's label, as in `UDLRV`: only the last move's axis counts, vertical or horizontal.
pub fn label(moves: &[Direction]) -> String {
    let letter = |(step, direction): (usize, &Direction)| match direction.is_vertical() {
        _ if step + 1 < moves.len() => direction.letter(),
        true => 'V',
        false => 'H',
    };
    moves.iter().enumerate().map(letter).collect()
}

pub fn moves(label: &str) -> Vec<Direction> {
    let direction = |letter| match letter {
        'U' | 'V' => Direction::Up,
        'D' => Direction::Down,
        'L' | 'H' => Direction::Left,
        _ => Direction::Right,
    };
    label.chars().map(direction).collect()
}
