//! Right moves in a wrong search.

use super::{BRINK, NEEDS_FIVE, NEEDS_THREE, check};

#[test]
fn a_board_that_is_not_put_back_is_a_fault_of_the_search() {
    let bug = ["board = saved;", "", "0 0 2 / 0 4 0 / 0 0 2"];
    check(
        "turning.c",
        bug,
        ["search", "search(played + 1)", "put back"],
    );
}

#[test]
fn a_missing_direction_and_a_sixth_move_have_their_lines() {
    let bug = ["side < 4", "side < 3", "8 4 0 / 0 16 0 / 4 0 2"];
    check("turning.c", bug, ["search", "side < 3", "never plays up"]);
    let bug = ["played == 5", "played == 6", BRINK];
    check("turning.c", bug, ["search", "played == 6", "plays 6 moves"]);
}

#[test]
fn the_pruning_test_that_is_wrong_is_told_from_the_one_that_is_right() {
    let bug = ["largest << left", "largest * left", NEEDS_FIVE];
    check(
        "pruning.py",
        bug,
        ["search", "largest * left", "on the way to 16"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn sequences_that_never_start_again_are_a_fault_of_the_search() {
    let bug = ["start[i].clone()", "start[i]", "0 0 0 / 2 4 0 / 0 0 2"];
    check(
        "Sequences.java",
        bug,
        ["search", "start[i]", "never goes back"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn moves_that_all_start_from_the_input_are_not_called_bad() {
    let bug = ["tile = board[", "tile = start[", "0 2 / 2 0"];
    check(
        "directions.py",
        bug,
        ["search", "for moved in", "starting board"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn sequences_that_are_too_short_are_blamed_on_the_loop_over_them() {
    let bug = ["repeat=5", "repeat=4", NEEDS_FIVE];
    check(
        "cells.py",
        bug,
        ["search", "in sequences", "sequences of moves"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_move_of_one_row_is_not_taken_for_a_bad_move_of_the_board() {
    check(
        "rows.py",
        ["< 5", "< 4", NEEDS_FIVE],
        ["search", "< 4", "no further"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_shallow_copy_in_a_function_of_its_own_is_named() {
    let bug = ["row[:] for", "row for", NEEDS_THREE];
    check("stages.py", bug, ["search", "row for row", "no real copy"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_search_of_one_move_is_followed() {
    let bug = ["repeat=5", "repeat=1", "0 2 / 2 0"];
    check("lines.py", bug, ["search", "repeat=1", "no further"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_move_of_one_tile_is_not_taken_for_a_bad_move_of_the_board() {
    let bug = ["played == 5", "played == 4", NEEDS_FIVE];
    check("tiles.py", bug, ["search", "played == 4", "no further"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_move_inside_each_case_and_a_depth_as_the_last_index_are_followed() {
    let bug = ["depth == 5", "depth == 4", NEEDS_FIVE];
    for name in ["cases.c", "depths.c"] {
        check(name, bug, ["search", "depth == 4", "no further"]);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_test_that_keeps_a_board_out_of_the_queue_is_named() {
    let wrong = "seen.has(next.join()) || !next[0][0]";
    let bug = ["seen.has(next.join())", wrong, "4 0 2 / 2 0 0 / 0 0 0"];
    check("arrows.js", bug, ["search", "seen.has", "no further"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_missing_first_move_is_blamed_on_the_caller_that_chooses_it() {
    let board = "8 0 0 8 / 0 0 2 0 / 0 8 4 0 / 0 4 0 0";
    let bug = ["way < 4", "way < 3", board];
    check("cases.c", bug, ["search", "way < 3", "starting board"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_restore_that_skips_a_row_is_not_blamed_on_the_move() {
    let bug = ["range(0, n)", "range(1, n)", "0 0 / 0 2"];
    check(
        "backup.py",
        bug,
        ["search", "= saved[y][x]", "another board"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn rows_that_are_taken_by_their_index_are_no_copy() {
    let bug = [
        "row[:] for row in board",
        "board[i] for i in range(n)",
        NEEDS_THREE,
    ];
    check("stages.py", bug, ["search", "board[i] for", "no real copy"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn sequences_whose_last_move_never_changes_are_named() {
    let bug = ["== 1024", "== 256", "2 4 2 / 0 0 0 / 0 0 8"];
    check(
        "Sequences.java",
        bug,
        ["search", "while (true)", "sequences"],
    );
}
