//! A bug in a small function or a table that the move uses.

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

#[test]
#[ignore = "slow; CI runs it"]
fn a_bound_is_named_in_a_function_that_also_reads_the_cell() {
    let right = "return y < 0 || y >= n || x < 0 || x >= n;";
    let wrong = "if (y < 0 || y >= n || x <= 0 || x >= n) return true;\n return dy[0] == 0;";
    let bug = [right, wrong, "0 2 / 2 4"];
    check("steps.cpp", bug, ["move", "x <= 0", "the index 0"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_table_that_lacks_a_step_is_named() {
    let bug = ["-1, 1};", "-1, -1};", "0 0 2 / 0 2 16 / 8 0 4"];
    check("steps.cpp", bug, ["move", "dx[] =", "four steps"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_mirror_that_undoes_itself_is_named() {
    let bug = ["j < i;", "j < n;", "0 2 / 2 0"];
    check("flips.c", bug, ["move", "board[j][i]", "as it was"]);
    let bug = ["j < n / 2;", "j < n;", "4 2 / 2 0"];
    check("flips.c", bug, ["move", "n - 1 - j", "as it was"]);
}
