//! Boards that are too rare to find on demand. Each line of a table has a label and a board, as in
//! `sixth-move 12./3.a/..1`. A cell is its exponent in hexadecimal, or a dot when empty.

use std::collections::BTreeMap;

use super::board::{Board, Direction, Tile};
use super::route::Route;
use super::symmetry::Symmetry;

pub const NEEDLES: &str = include_str!("needles.txt");
/// A label is the id of the illegal merge that raises the answer, or one of the next two.
pub const BRINKS: &str = include_str!("brinks.txt");
pub const SIXTH_MOVE: &str = "sixth-move";
pub const ELEVENTH_MOVE: &str = "eleventh-move";
/// Several sequences of boards with which `mix` can start, one after another.
pub const OPENINGS: &str = include_str!("openings.txt");
pub const OPENING_LENGTH: usize = 12;

/// Small boards on which many mistakes show at once. Each catches much that those before it miss.
pub fn screening_boards(moves: usize, side: usize) -> impl Iterator<Item = Board> {
    let boards = labelled(include_str!("screening.txt"), move |label| {
        label.parse() == Ok(moves)
    });
    boards.filter(move |board| board.side() == side)
}

/// Boards on which pruning too early loses the answer. Those with the most doublings come first.
pub fn comebacks(moves: usize) -> impl Iterator<Item = Board> {
    labelled(include_str!("comebacks.txt"), move |label| {
        label.parse() == Ok(moves)
    })
}

/// Tiny boards of the kinds that programs forget: a lone tile, no move at all, an early end.
pub fn edge_boards(moves: usize) -> impl Iterator<Item = Board> {
    labelled(include_str!("edges.txt"), move |label| {
        label == "all" || label.parse() == Ok(moves)
    })
}

/// The table keeps one needle for each set of routes that the board's symmetries relate.
pub fn route_needles() -> BTreeMap<Route, Board> {
    let mut needles = BTreeMap::new();
    for (label, board) in entries(NEEDLES) {
        if let Ok(moves) = moves(label).try_into() {
            for symmetry in Symmetry::all() {
                needles.insert(Route::of(moves).under(symmetry), symmetry.board(&board));
            }
        }
    }
    needles
}

pub fn labelled(text: &str, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Board> {
    entries(text).filter_map(move |(label, board)| wanted(label).then_some(board))
}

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

/// The moves in a needle's label, such as `UDLRV`.
pub fn moves(label: &str) -> Vec<Direction> {
    label.chars().map(Direction::of_letter).collect()
}
