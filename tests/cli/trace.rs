//! Locating a wrong move, search or answer. Each test puts one bug into a right program.

use serde_json::{Value, json};

use crate::support::{Desk, can_run, project};

/// A program of tests/fixtures/trace with one kind of edit, and a board on which it then fails.
struct Bug {
    desk: Desk,
    name: &'static str,
    source: String,
}

impl Bug {
    fn new(name: &'static str, right: &str, wrong: &str, board: &str) -> Option<Self> {
        let source = std::fs::read_to_string(project("tests/fixtures/trace").join(name)).unwrap();
        assert!(source.contains(right), "{name} has no {right}");
        let (desk, source) = (Desk::new(), source.replace(right, wrong));
        let side = board.split('/').count();
        desk.write(name, &source);
        desk.write(
            "cases/1.in",
            format!("{side}\n{}\n", board.replace(" / ", "\n")),
        );
        can_run(name).then_some(Self { desk, name, source })
    }

    /// The locations that come from the tracer.
    fn locations(&self, flags: &str) -> Vec<Value> {
        let command = format!("test --cases cases --json -j 1 {flags} {}", self.name);
        let report = self.desk.banrye(&command).exits(1).json();
        let mut found = Vec::new();
        collect_locations(&report, &mut found);
        found.retain(|it| ["move", "search", "answer"].contains(&it["kind"].as_str().unwrap()));
        found
    }

    #[track_caller]
    fn is_located(&self, kind: &str, code: &str, words: &str) -> Value {
        let location = self.locations("").pop().expect("there is no location");
        let line = location["line"].as_u64().unwrap() as usize;
        let text = self.source.lines().nth(line - 1).unwrap();
        let message = location["message"].as_str().unwrap();
        assert!(
            location["kind"] == kind && text.contains(code),
            "{text}: {location}"
        );
        assert!(message.contains(words), "{message}");
        location
    }
}

fn collect_locations(value: &Value, found: &mut Vec<Value>) {
    if let Some(locations) = value["locations"].as_array() {
        found.clone_from(locations);
    }
    let members = value.as_object().into_iter().flat_map(|it| it.values());
    for inner in members.chain(value.as_array().into_iter().flatten()) {
        collect_locations(inner, found);
    }
}

/// Expects a location of this kind at the line that has `code`, with `words` in its message.
#[track_caller]
fn check(name: &'static str, [right, wrong, board]: [&str; 3], [kind, code, words]: [&str; 3]) {
    if let Some(bug) = Bug::new(name, right, wrong, board) {
        bug.is_located(kind, code, words);
    }
}

const BRINK: &str = "0 0 2 / 0 8 4 / 0 0 2";
const NEEDS_FIVE: &str = "2 4 2 / 8 0 0 / 0 0 0";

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
fn a_number_that_no_board_held_is_a_fault_of_the_answer() {
    let bug = ["1 << best", "2 << best", BRINK];
    check("turning.c", bug, ["answer", "2 << best", "printed 16"]);
}

#[test]
fn a_breadth_first_search_of_flat_vectors_is_followed() {
    let bug = ["is_new = true", "is_new = false", BRINK];
    check("queue.cpp", bug, ["move", "*= 2", "should become"]);
    let bug = ["state.played == 5", "state.played == 4", NEEDS_FIVE];
    check("queue.cpp", bug, ["search", "played == 4", "no further"]);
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
fn a_tile_that_is_held_and_not_read_is_a_fault_of_the_answer() {
    let bug = ["max(map(max, board))", "max(max(board))", "4 2 / 2 8"];
    check(
        "pruning.py",
        bug,
        ["answer", "max(max(board))", "with 8, but printed 4"],
    );
}

#[test]
fn boards_between_slide_and_merge_are_not_accused() {
    let bug = ["Math.max(best, largest())", "largest()", "0 2 / 2 0"];
    check(
        "Sequences.java",
        bug,
        ["answer", "best = largest()", "is lost"],
    );
}

#[test]
fn sequences_that_never_start_again_are_a_fault_of_the_search() {
    let bug = ["start[i].clone()", "start[i]", "0 0 0 / 2 4 0 / 0 0 2"];
    check(
        "Sequences.java",
        bug,
        ["search", "start[i]", "never goes back"],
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
fn moves_that_all_start_from_the_input_are_not_called_bad() {
    let bug = ["tile = board[", "tile = start[", "0 2 / 2 0"];
    check(
        "directions.py",
        bug,
        ["search", "for moved in", "starting board"],
    );
}

#[test]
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
fn a_search_that_tries_all_four_ways_is_not_blamed_for_a_bad_turn() {
    if let Some(bug) = Bug::new(
        "turning.c",
        "[j][n + 1 - i]",
        "[j][i]",
        "8 4 0 / 0 16 0 / 4 0 2",
    ) {
        assert_eq!(bug.locations(""), [] as [Value; 0]);
    }
}

#[test]
fn sequences_that_are_too_short_are_blamed_where_they_are_listed() {
    let bug = ["repeat=5", "repeat=4", NEEDS_FIVE];
    check(
        "cells.py",
        bug,
        ["search", "repeat=4", "sequences of moves"],
    );
}

#[test]
fn a_second_merge_that_is_missed_is_blamed_on_the_test_and_not_on_the_slide() {
    let board = "2 2 2 2 / 2 2 2 2 / 2 2 2 2 / 2 2 2 2";
    let bug = ["v == last:", "v == last and at == 1:", board];
    check("cells.py", bug, ["move", "v == last", "not for every pair"]);
}

#[test]
fn four_copies_of_the_move_in_one_function_are_followed() {
    let bug = ["max(best, 2 * tile)", "max(best, tile)", NEEDS_FIVE];
    check("inline.py", bug, ["answer", "max(best, tile)", "with 16"]);
}

#[test]
fn a_last_move_whose_board_is_never_seen_gives_no_location() {
    // With more than four loops that seem to merge, only the recursion is followed.
    let sixth = "for _ in []:\n        if n: best *= 2\n    if played < 5";
    if let Some(bug) = Bug::new("inline.py", "if played < 4", sixth, BRINK) {
        assert_eq!(bug.locations(""), [] as [Value; 0]);
    }
}

#[test]
fn the_move_of_one_row_is_not_taken_for_a_bad_move_of_the_board() {
    check(
        "rows.py",
        ["< 5", "< 4", NEEDS_FIVE],
        ["search", "< 4", "no further"],
    );
}

#[test]
fn a_copy_that_prints_something_else_gives_no_location() {
    let right = "print(best)";
    let wrong = "print(best // 2)";
    check(
        "pruning.py",
        [right, wrong, BRINK],
        ["answer", wrong, "printed 4"],
    );
    let wrong = "import sys; print(best // (4 if 'banrye_trace' in sys.modules else 2))";
    if let Some(bug) = Bug::new("pruning.py", right, wrong, BRINK) {
        assert_eq!(bug.locations(""), [] as [Value; 0]);
    }
}
