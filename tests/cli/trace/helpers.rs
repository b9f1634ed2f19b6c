//! A bug in a small function that writes no cell.

use super::{NEEDS_FIVE, check};

const MERGES_TWICE: &str = "2 4 2 / 0 8 0 / 0 0 0";

#[test]
fn a_wrong_bound_is_named_in_the_function_that_tests_it() {
    let bug = ["x < 0 ||", "x <= 0 ||", "0 2 / 2 4"];
    check("steps.cpp", bug, ["move", "x <= 0", "the index 0"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_bound_that_lets_a_tile_off_the_board_is_named() {
    let bug = ["x >= n;", "x > n;", "8 0 4 / 0 2 0 / 2 0 2"];
    check("steps.cpp", bug, ["move", "x > n;", "on the board"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_comparison_of_tiles_is_named_in_the_function_that_makes_it() {
    let bug = ["(int) first == (int) ", "first == ", "128 0 / 0 128"];
    check("Boxed.java", bug, ["move", "== second", "for 128 and 128"]);
    let bug = ["last == tile", "last >= tile", "2 4 / 0 0"];
    check("helpers.py", bug, ["move", "last >= tile", "for 4 and 2"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_helper_that_answers_correctly_is_not_blamed() {
    let bug = [
        "last = 0\n            else",
        "pass\n            else",
        "0 0 0 / 2 0 2 / 0 2 0",
    ];
    check("helpers.py", bug, ["move", "*= 2", "last written"]);
    let bug = [" && !merged[ny][nx]", "", MERGES_TWICE];
    check(
        "steps.cpp",
        bug,
        ["move", "== board[y][x]", "merged already"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_only_function_that_uses_the_direction_is_named() {
    let bug = [
        "line, n - 1 - depth",
        "line, -depth",
        "4 2 4 / 0 0 0 / 0 0 0",
    ];
    check("helpers.py", bug, ["move", "-depth", "only this function"]);
    let bug = ["n - 1 - depth :", "(n - depth) % n :", "4 2 / 2 0"];
    check("queue.cpp", bug, ["move", "% n :", "only this function"]);
    let bug = [
        "line, n - 1 - depth",
        "line, depth",
        "4 0 2 / 2 0 0 / 0 0 4",
    ];
    check("helpers.py", bug, ["search", "way == 0", "the same way"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_key_that_two_boards_share_is_named_but_not_for_a_wrong_depth() {
    let bug = ["in row)", "in row if tile)", "2 4 0 / 0 0 2 / 0 0 0"];
    check("helpers.py", bug, ["search", "if tile)", "a visited one"]);
    let bug = ["played == 5", "played == 4", NEEDS_FIVE];
    check("helpers.py", bug, ["search", "played == 4", "no further"]);
}
