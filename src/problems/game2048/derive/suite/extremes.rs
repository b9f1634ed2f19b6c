//! The sample, and the ends of every range: least sides, greatest values, no move at all.

use super::Suite;
use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, MAX_SIDE, Tile, tile_value};
use crate::problems::game2048::derive::MOVES;
use crate::problems::game2048::derive::climb::{fresh, needs_move};
use crate::problems::game2048::fast;
use crate::problems::game2048::generate::disguise::scaled;
use crate::problems::game2048::generate::extremes::frozen_around;

pub fn add_sample(suite: &mut Suite) {
    let board = Board::from_fn(3, |row, _| row as Tile + 1);
    suite.add("sample/1", "The sample from the problem statement.", board);
}

pub fn add_tiny(suite: &mut Suite) {
    for (name, reason, tile) in [
        (
            "tiny/one-cell",
            "N is 1, so the answer is the only tile.",
            1,
        ),
        (
            "tiny/one-cell-1024",
            "N is 1 and the only tile has four digits.",
            MAX_INPUT_TILE,
        ),
    ] {
        suite.add(name, reason, Board::from_fn(1, |_, _| tile));
    }
    let mut lone = Board::empty(3);
    lone[(1, 1)] = 2;
    suite.add(
        "tiny/lone-tile",
        "One tile slides about and never merges.",
        lone,
    );
    for moves in 1..=3 {
        suite.search(
            &format!("tiny/2x2-move-{moves}"),
            &format!("N is 2, and move {moves} is the last to raise the answer."),
            |random| fresh(2, random),
            |board| needs_move(board, moves) && fast::best_tile(board, moves) == answer(board),
        );
    }
}

pub fn add_values(suite: &mut Suite) {
    for (goal, side) in [(11, 4), (12, 4), (13, 5), (14, 6)] {
        let value = tile_value(goal);
        suite.search(
            &format!("values/{value}"),
            &format!("Four-digit tiles take all five moves to make {value}."),
            |random| scaled(&fresh(side, random), MAX_INPUT_TILE),
            |board| answer(board) == goal && needs_move(board, MOVES),
        );
    }
    suite.add(
        "values/32768",
        "Just enough tiles of 1024 make 32768, which overflows 16 signed bits.",
        Board::from_fn(8, |row, _| if row % 2 == 0 { 0 } else { MAX_INPUT_TILE }),
    );
    suite.add(
        "values/all-1024",
        "The longest input, the most merges and the largest possible answer.",
        Board::from_fn(MAX_SIDE, |_, _| MAX_INPUT_TILE),
    );
}

pub fn add_frozen(suite: &mut Suite) {
    let corners = [
        ("top-left", 0, 0, 5),
        ("top-right", 0, 1, 3),
        ("bottom-left", 1, 0, 4),
        ("bottom-right", 1, 1, 2),
    ];
    for (corner, row, column, small_side) in corners {
        for side in [small_side, MAX_SIDE] {
            let peak = (row * (side - 1), column * (side - 1));
            add_peak(suite, side, peak, corner, &format!("{corner} corner"));
        }
    }
    add_peak(suite, 3, (1, 1), "centre", "centre");
}

fn add_peak(suite: &mut Suite, side: usize, peak: (usize, usize), name: &str, place: &str) {
    let name = format!("frozen/{side}x{side}-{name}");
    let board = frozen_around(side, peak, &mut Random::new(&name, 0, 0));
    let reason = format!("Nothing can move, and the largest tile is in the {place}.");
    suite.add(&name, &reason, board);
}

fn answer(board: &Board) -> Tile {
    fast::best_tile(board, MOVES)
}
