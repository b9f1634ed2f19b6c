//! A right board and a wrong number.

use super::{BRINK, NEEDS_FIVE, check};

#[test]
fn a_number_that_no_board_held_is_a_fault_of_the_answer() {
    let bug = ["1 << best", "2 << best", BRINK];
    check("turning.c", bug, ["answer", "2 << best", "printed 16"]);
}

#[test]
fn a_tile_that_is_held_and_not_read_is_a_fault_of_the_answer() {
    let bug = ["max(map(max, board))", "max(max(board))", "4 2 / 2 8"];
    check(
        "pruning.py",
        bug,
        ["answer", "max(max(board))", "with 8, but printed 4"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn boards_between_slide_and_merge_are_not_accused() {
    let bug = ["Math.max(best, largest())", "largest()", "0 2 / 2 0"];
    check(
        "Sequences.java",
        bug,
        ["answer", "best = largest()", "is lost"],
    );
}

#[test]
fn javascript_is_followed_through_returned_values() {
    let bug = ["...board.flat()", "...board[0]", "0 8 16 / 4 0 0 / 16 0 2"];
    check("returning.js", bug, ["answer", "...board[0]", "with 32"]);
}

#[test]
fn a_board_in_a_string_is_followed() {
    let bug = [
        "max(map(int, board.split()))",
        "int(max(board.split()))",
        "16 8 / 8 2",
    ];
    check(
        "text.py",
        bug,
        ["answer", "int(max(", "with 16, but printed 8"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn an_answer_is_followed_into_a_list_and_not_into_unused_code() {
    let bug = [
        "    search(moved,",
        "    if moved != board: search(moved,",
        "4 2 / 2 4",
    ];
    check(
        "directions.py",
        bug,
        ["answer", "best[0] = max", "with 4, but printed 0"],
    );
}

#[test]
fn four_copies_of_the_move_in_one_function_are_followed() {
    let bug = ["max(best, 2 * tile)", "max(best, tile)", NEEDS_FIVE];
    check("inline.py", bug, ["answer", "max(best, tile)", "with 16"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_starting_tile_that_is_missed_is_blamed_on_the_first_scan() {
    let bug = ["max(map(max, start))", "max(max(start))", "4 2 / 2 8"];
    check(
        "stages.py",
        bug,
        ["answer", "max(max(start))", "starts here"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_result_that_is_overwritten_is_not_blamed_on_the_printing() {
    let bug = ["max(best, found)", "max(floor, found)", "0 2 / 2 0"];
    check("marks.py", bug, ["answer", "max(floor", "is lost"]);
    let board = "2 2 2 / 4 4 4 / 8 8 8";
    let bug = ["board = start\n", "board = start; best = 0\n", board];
    check("lines.py", bug, ["answer", "start; best = 0", "is lost"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_function_that_was_handed_the_board_is_blamed_and_not_its_caller() {
    let bug = ["range(0, n)", "range(1, n)", "0 0 / 0 2"];
    check("marks.py", bug, ["answer", "most = max", "misses that one"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn output_that_is_no_number_is_followed_too() {
    let bug = ["(search(start, 0))", "([search(start, 0)])", "0 2 / 2 0"];
    check("marks.py", bug, ["answer", "print([", "printed `[4]`"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_list_that_collects_every_result_loses_none() {
    let bug = ["max(results)", "results[-1]", "2 4 0 / 0 0 2 / 0 0 0"];
    check("groups.py", bug, ["answer", "results[-1]", "is lost"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_global_that_only_merges_raise_is_blamed_where_the_board_is_read() {
    let bug = [
        "if (start[i / n][i % n] > best) best = start[i / n][i % n];",
        "",
        "2",
    ];
    check("flips.c", bug, ["answer", "&start[", "only a merge"]);
}
