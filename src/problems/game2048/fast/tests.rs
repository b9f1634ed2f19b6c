//! Holds both code paths equal to the plain solver.

use std::collections::HashSet;

use super::samples::{MAX_TILE, boards};
use super::{best_tile, portable};
use crate::problems::game2048::board::{Board, Direction, MAX_SIDE, Tile};
use crate::problems::game2048::plain;
use crate::problems::game2048::symmetry::Symmetry;

#[track_caller]
fn assert_best(board: &Board, moves: usize, expected: Tile) {
    let both = [best_tile(board, moves), portable::best_tile(board, moves)];
    assert_eq!(both, [expected; 2], "{moves} moves on {board:?}");
}

#[track_caller]
fn assert_best_under_symmetries(board: &Board, moves: usize, expected: Tile) {
    for symmetry in Symmetry::all() {
        assert_best(&symmetry.board(board), moves, expected);
    }
}

/// Checks every number of moves up to `most`, by playing plain moves from each distinct board.
fn assert_every_depth(board: &Board, most: usize) {
    let mut reached = HashSet::from([board.clone()]);
    assert_best(board, 0, board.largest());
    for moves in 1..=most {
        let children = |board| Direction::ALL.map(|direction| plain::moved(board, direction));
        reached = reached.iter().flat_map(children).collect();
        let expected = reached.iter().map(Board::largest).max().unwrap();
        assert_best_under_symmetries(board, moves, expected);
    }
}

#[test]
fn every_side_equals_plain_under_every_symmetry() {
    for side in 1..=MAX_SIDE {
        for board in boards("sides", side, 6) {
            for moves in 0..=5 {
                assert_best_under_symmetries(&board, moves, plain::best_tile(&board, moves));
            }
        }
    }
}

#[test]
fn every_2x2_board_equals_plain() {
    for code in 0..11_u32.pow(4) {
        let digit = |row, column| (code / 11_u32.pow((2 * row + column) as u32) % 11) as Tile;
        let board = Board::from_fn(2, digit);
        for moves in 0..=3 {
            assert_best(&board, moves, plain::best_tile(&board, moves));
        }
    }
}

#[test]
fn small_boards_equal_plain_up_to_eleven_moves() {
    for (side, count) in [(1, 6), (2, 60), (3, 240), (4, 60), (5, 12)] {
        for board in boards("deep", side, count) {
            assert_every_depth(&board, 11);
        }
    }
}

#[test]
fn every_size_of_sheet_equals_plain_up_to_seven_moves() {
    for side in [8, 9, 13, 17] {
        for board in boards("wide", side, 6) {
            assert_every_depth(&board, 7);
        }
    }
}

/// The answer comes from an unpruned search, which is too slow to repeat here.
#[test]
fn the_slowest_known_board_reaches_512() {
    let rows: Vec<_> = include_str!("slowest.txt").lines().skip(1).collect();
    assert_best(&Board::of(&rows.join("/")), 10, 9);
}

#[test]
fn a_board_that_needs_ten_moves_equals_plain() {
    let board = Board::of("32 32 32 / 64 32 32 / 16 16 0");
    let expected = plain::best_tile(&board, 10);
    assert_best_under_symmetries(&board, 10, expected);
    assert_best_under_symmetries(&board, 9, expected - 1);
}

#[test]
fn a_pair_is_found_anywhere_in_a_line_unless_a_tile_parts_it() {
    for far in 1..MAX_SIDE {
        for near in 0..far {
            let mut board = Board::empty(MAX_SIDE);
            (board[(far, near)], board[(far, far)]) = (2, 2);
            assert_best_under_symmetries(&board, 1, 3);
            for between in near + 1..far {
                let mut parted = board.clone();
                parted[(far, between)] = 1;
                assert_best(&parted, 1, 2);
            }
        }
    }
}

#[test]
fn a_full_board_of_the_largest_tile_does_not_overflow() {
    let board = Board::from_fn(MAX_SIDE, |_, _| MAX_TILE);
    for moves in 0..=10 {
        assert_best(&board, moves, MAX_TILE + moves.min(8) as Tile);
    }
}

/// Each board below gets a wrong answer if its cut is made slightly bolder.
mod cuts {
    use super::*;

    fn check(rows: &str) {
        assert_every_depth(&Board::of(rows), 4);
    }

    #[test]
    fn the_bound_counts_every_size_within_reach() {
        check("0 2 / 0 2");
        check("2 2 0 / 4 0 0 / 8 16 0");
    }

    #[test]
    fn a_move_that_only_slides_is_played() {
        check("0 4 / 4 2");
    }

    #[test]
    fn a_move_that_only_merges_is_played() {
        check("4 2 / 2 2");
    }

    #[test]
    fn a_blocked_move_does_not_rule_out_its_opposite() {
        check("2 4 / 4 0");
    }

    #[test]
    fn a_move_that_beats_the_best_does_not_rule_out_its_opposite() {
        check("0 4 2 / 4 2 2 / 0 4 0");
    }

    #[test]
    fn a_triple_merges_differently_from_each_end() {
        check("2 2 0 / 0 2 0 / 4 2 0");
        check("2 0 4 / 2 2 2 / 0 0 0");
    }

    #[test]
    fn a_merge_may_be_followed_on_its_axis() {
        check("4 0 0 / 2 0 0 / 2 2 0");
    }

    #[test]
    fn a_triple_may_be_followed_on_its_axis_by_a_mere_slide() {
        check("2 0 4 / 8 2 4 / 0 0 4");
    }
}
