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
            .starts_with("왼쪽으로 이동할 때 `2 2` 행")
    );
}

#[test]
fn a_global_board_of_exponents_in_c_is_followed() {
    let bug = ["[to++] = tile + 1", "[to] = tile + 1", BRINK];
    check("turning.c", bug, ["move", "tile + 1", "last written"]);
}

#[test]
fn a_rotation_that_loses_tiles_is_not_blamed_on_the_move() {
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
fn a_board_that_is_damaged_inside_the_move_is_not_blamed_on_the_merge() {
    let bug = ["turned[j][n", "turned[i][n", "0 2 / 2 0"];
    check("stages.py", bug, ["move", "turned[i][n", "already wrong"]);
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
fn a_case_without_its_break_is_named() {
    let bug = ["break; /* up */", "", "4 0 0 / 0 0 0 / 2 4 2"];
    check("switch.c", bug, ["move", "case 0", "without a `break`"]);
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
