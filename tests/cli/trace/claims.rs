//! A location claims only what the trace showed. Each program has its bug on the line marked `BUG`.

use super::Bug;

#[track_caller]
fn check(name: &'static str, board: &str, [kind, words]: [&str; 2]) {
    if let Some(bug) = Bug::new(name, "", "", board) {
        bug.is_located(kind, "BUG", words);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_move_that_never_slides_is_shown_in_the_direction_that_it_was_played() {
    let Some(bug) = Bug::new("never_slides.py", "", "", "0 2 / 2 0") else {
        return;
    };
    let location = bug.is_located("move", "BUG", "Moving up, the column");
    assert!(location["message"].as_str().unwrap().contains("test board"));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_line_that_did_not_run_is_not_said_to_miss_a_tile() {
    check("low_start.py", "4", ["answer", "starts here"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_test_around_joined_lists_is_not_taken_for_the_merges() {
    let board = "0 0 0 2 / 0 0 2 2 / 0 0 4 4 / 0 0 0 4";
    check("one_merge.py", board, ["move", "leaves the loop"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_deleted_tile_is_followed_to_the_variable_that_held_it() {
    check("dropped_tile.py", "2 0 / 0 2", ["move", "`held`"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_backup_that_a_deeper_call_overwrote_is_named_at_its_declaration() {
    check(
        "shared_backup.cpp",
        "2 4 0 / 0 0 2 / 0 0 0",
        ["search", "a deeper call overwrote"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_stale_mark_in_a_cell_is_named_where_the_cell_is_set_up() {
    check(
        "stale_field.cpp",
        "8 0 4 / 0 2 0 / 0 0 2",
        ["move", "`mergedAt`"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_test_that_holds_the_recursive_call_can_still_skip_it() {
    check(
        "seen_in_test.js",
        "4 0 4 / 2 4 2 / 4 0 4",
        ["search", "This test"],
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_call_that_returns_before_its_move_is_named_at_its_test() {
    check(
        "early_return.cpp",
        "0 8 2 8 8 8 0 / 8 8 8 8 0 8 8 / 8 8 8 8 8 8 0 / 8 8 8 8 8 8 0 / 0 8 8 2 8 8 8 / 8 8 0 2 8 8 0 / 2 2 8 4 8 8 0",
        ["search", "This test"],
    );
}
