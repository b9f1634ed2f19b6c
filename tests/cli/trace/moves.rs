//! A move that breaks the rules.

use serde_json::json;

use super::{BRINK, Bug, NEEDS_FIVE, check};

#[test]
fn a_bad_move_is_drawn_on_the_smallest_board() {
    let board = "64 0 0 0 0 / 0 8 0 32 0 / 0 0 0 0 0 / 0 0 64 64 16 / 4 0 0 0 0";
    let Some(bug) = Bug::new("pruning.py", "tiles[i + 1] = 0", "pass", board) else {
        return;
    };
    let words = "Moving left, `2 2` should become `4 0`, but this program made `4 2`.";
    let location = bug.is_located("move", "tiles[i] *= 2", words);
    let rows = |figure: usize| {
        let mut rows = location["figures"][figure]["cells"]
            .as_array()
            .unwrap()
            .clone();
        rows.retain(|row| *row != json!([0, 0]));
        rows
    };
    assert_eq!(
        [rows(0), rows(1), rows(2)],
        [[json!([2, 2])], [json!([4, 0])], [json!([4, 2])]]
    );
    assert_eq!(location["figures"][2]["marked"][0][1], 1);
    let korean = bug.locations("--lang ko").pop().unwrap();
    assert!(
        korean["message"]
            .as_str()
            .unwrap()
            .starts_with("왼쪽으로 이동할 때 `2 2`")
    );
}

#[test]
fn a_global_board_of_exponents_in_c_is_followed() {
    let bug = ["[to++] = tile + 1", "[to] = tile + 1", BRINK];
    check("turning.c", bug, ["move", "tile + 1", "last written"]);
}

#[test]
fn a_turn_that_loses_tiles_is_not_blamed_on_the_move() {
    let bug = ["[j][n + 1 - i]", "[j][n - i]", "0 2 / 2 0"];
    check("turning.c", bug, ["move", "[j][n - i]", "turn or copy"]);
}

#[test]
fn a_breadth_first_search_of_flat_vectors_is_followed() {
    let bug = ["is_new = true", "is_new = false", BRINK];
    check("queue.cpp", bug, ["move", "*= 2", "should become"]);
    let bug = ["state.played == 5", "state.played == 4", NEEDS_FIVE];
    check("queue.cpp", bug, ["search", "played == 4", "no further"]);
}

#[test]
fn a_move_that_mirrors_another_is_not_a_missing_direction() {
    let bug = ["range(n - 1, -1, -1)", "range(n)", "8 0 4 / 0 2 0 / 2 0 2"];
    check("directions.py", bug, ["move", "= tile", "should become"]);
}

#[test]
fn four_moves_that_are_all_wrong_are_found() {
    let bug = ["] > 0\n", "] > 4096\n", "0 2 / 2 4"];
    check("directions.py", bug, ["move", "= tile", "should become"]);
}

#[test]
fn a_second_merge_that_is_missed_is_blamed_on_the_test_and_not_on_the_slide() {
    let board = "2 2 2 2 / 2 2 2 2 / 2 2 2 2 / 2 2 2 2";
    let bug = ["v == last:", "v == last and at == 1:", board];
    check("cells.py", bug, ["move", "v == last", "not for every pair"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_board_that_is_spoiled_inside_the_move_is_not_blamed_on_the_merge() {
    let bug = ["turned[j][n", "turned[i][n", "0 2 / 2 0"];
    check("stages.py", bug, ["move", "turned[i][n", "already wrong"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_merge_that_is_missed_across_a_gap_is_blamed_on_the_slide() {
    let board = "4 4 4 0 2 / 0 0 0 0 4 / 0 0 4 0 0 / 0 4 0 0 0 / 4 4 0 0 0";
    let bug = ["sweep in range(n)", "sweep in range(2)", board];
    check("stages.py", bug, ["move", "range(2)", "left a gap"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_shared_function_is_not_blamed_for_one_directions_loop() {
    let board = "2 2 2 / 4 4 4 / 8 8 8";
    let bug = ["range(0, n)", "range(1, n)", board];
    check("lines.py", bug, ["move", "[::-1]", "never given"]);
    let bug = [
        "n * n):\n        push(left",
        "n * n - 1):\n        push(left",
        board,
    ];
    check("tiles.py", bug, ["move", "n * n - 1", "another direction"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_direction_that_does_nothing_is_blamed_where_its_code_is_chosen() {
    let bug = ["way == 3", "way == 4", "0 0 2 / 0 0 8 / 2 4 0"];
    check("lines.py", bug, ["move", "if way == 0", "No code"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_mark_from_an_earlier_move_is_blamed_where_the_marks_are_cleared() {
    let right = "for _ in range(4):\n        merged = [[False] * n for _ in range(n)]";
    let wrong = "merged = [[False] * n for _ in range(n)]\n    for _ in range(4):";
    let bug = [right, wrong, "2 0 2 / 2 0 0 / 0 2 2"];
    check("marks.py", bug, ["move", "merged = [[", "earlier move"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_case_without_its_break_and_a_copy_that_copies_nothing_are_named() {
    let bug = ["break; /* up */", "", "4 0 0 / 0 0 0 / 2 4 2"];
    check("switch.c", bug, ["move", "case 0", "without a `break`"]);
    let bug = ["sizeof next", "sizeof board", "0 0 / 2 2"];
    check("switch.c", bug, ["move", "memcpy", "already wrong"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn code_that_only_stores_tiles_is_not_blamed_for_their_merge() {
    let board = "2 2 2 2 / 2 0 4 16 / 0 0 0 0 / 0 0 2 0";
    let bug = ["count // 2", "min(count // 2, 1)", board];
    check("groups.py", bug, ["move", "tile * 2", "`4 4 0 0`"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_function_that_pushes_one_tile_is_not_blamed_for_the_order_of_its_calls() {
    let bug = ["n - 1 - at // n", "at // n", "2 0 0 / 4 8 0 / 2 0 0"];
    check("tiles.py", bug, ["move", "for at in", "same order"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_missing_slide_is_blamed_where_the_merge_is_called() {
    let (merge, board) = ("merge(board)", "0 4 2 / 0 0 0 / 4 2 8");
    let bug = ["merge(board)\n    slide(board)", merge, board];
    check("stages.py", bug, ["move", "    merge(", "leaves a gap"]);
    let board = "2 2 0 / 0 0 2 / 2 0 2";
    let bug = ["slide(board)\n    merge(board)", merge, board];
    check("stages.py", bug, ["move", "    merge(", "neighbours"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_turn_that_misplaces_tiles_is_not_blamed_on_the_move() {
    let bug = ["turned[j][n - 1 - i]", "turned[j][-i]", "4 2 / 2 0"];
    check("stages.py", bug, ["move", "turned[j][-i]", "turn or copy"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_table_of_one_repeated_row_is_named() {
    let right = "[[False] * n for _ in range(n)]";
    let bug = [right, "[[False] * n] * n", "4 4 4 / 2 2 2 / 0 0 0"];
    check("marks.py", bug, ["move", "* n] * n", "the same list"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_one_function_that_leaves_its_marks_is_named() {
    let bug = ["marks[at % n][at // n] = False", "pass", "8 4 / 2 4"];
    check("backup.py", bug, ["move", "[x] = True", "never clears"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn marks_of_type_boolean_are_seen_in_java() {
    let (each, clear) = (
        "for (int way = 0; way < 4; way++) {",
        "merged = new boolean[n][n];",
    );
    let (right, wrong) = (
        format!("{each}\n            {clear}"),
        format!("{clear}\n{each}"),
    );
    let bug = [&right, &wrong, "8 4 0 / 0 16 0 / 2 2 2"];
    check("Boxed.java", bug, ["move", clear, "earlier move"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_row_that_is_left_out_is_blamed_on_the_outermost_call() {
    let bug = ["y < n;", "y < n - 1;", "0 0 4 / 0 0 2 / 8 0 2"];
    check("flips.c", bug, ["move", "push(board[y])", "never given"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_missing_slide_of_a_list_is_blamed_where_the_merge_is_called() {
    let wrong = "def pair(tiles):
    for i in range(len(tiles) - 1):
        if tiles[i] == tiles[i + 1]:
            tiles[i] *= 2
            tiles[i + 1] = 0

def merge(row):
    tiles = sorted(row, key=lambda tile: tile == 0)
    pair(tiles)
    return tiles

def unused(row):";
    let bug = ["def merge(row):", wrong, "0 4 2 / 0 0 0 / 4 2 8"];
    check("pruning.py", bug, ["move", "    pair(", "leaves a gap"]);
}
