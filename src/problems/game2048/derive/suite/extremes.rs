//! The sample, and the ends of every range: least sides, greatest values, no move at all.

use super::builder::SuiteBuilder;
use crate::model::Random;
use crate::problems::game2048::board::{Board, Cell, MAX_INPUT_TILE, MAX_SIDE, Tile, tile_value};
use crate::problems::game2048::derive::climb::needs_move;
use crate::problems::game2048::fast::best_tile;
use crate::problems::game2048::generate::any_board;
use crate::problems::game2048::generate::extremes::frozen_around;
use crate::problems::game2048::route::ROUTE_MOVES as MOVES;

pub fn add_sample(suite: &mut SuiteBuilder) {
    let board = Board::from_fn(3, |row, _| row as Tile + 1);
    suite.add("sample/1", "The sample from the problem statement.", board);
}

pub fn add_tiny(suite: &mut SuiteBuilder) {
    let reason = "N is 1, so the answer is the only tile.";
    suite.add("tiny/one-cell", reason, Board::from_fn(1, |_, _| 1));
    let reason = "N is 1 and the only tile has four digits.";
    suite.add("tiny/one-cell-1024", reason, Board::from_fn(1, |_, _| 10));
    let reason = "One tile slides about and never merges.";
    suite.add("tiny/lone-tile", reason, Board::empty(3).with([(1, 1)], 2));
    for moves in 1..=3 {
        suite.search(
            &format!("tiny/2x2-move-{moves}"),
            &format!("N is 2, and move {moves} is the last to raise the answer."),
            |random| any_board(MOVES, 2, random),
            |board| needs_move(board, moves) && best_tile(board, moves) == best_tile(board, MOVES),
        );
    }
}

pub fn add_values(suite: &mut SuiteBuilder) {
    for (goal, side) in [(11, 4), (12, 4), (13, 5), (14, 6)] {
        let value = tile_value(goal);
        suite.search(
            &format!("values/{value}"),
            &format!("Four-digit tiles take all five moves to make {value}."),
            |random| any_board(MOVES, side, random).scaled(MAX_INPUT_TILE),
            |board| best_tile(board, MOVES) == goal && needs_move(board, MOVES),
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

pub fn add_frozen(suite: &mut SuiteBuilder) {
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

fn add_peak(suite: &mut SuiteBuilder, side: usize, peak: Cell, name: &str, place: &str) {
    let name = format!("frozen/{side}x{side}-{name}");
    let board = frozen_around(side, peak, &mut Random::new(&name, 0, 0));
    let reason = format!("Nothing can move, and the largest tile is in the {place}.");
    suite.add(&name, &reason, board);
}
