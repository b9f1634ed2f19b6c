//! Traces that show too little for a location, and programs that could upset the tracer.

use serde_json::Value;

use super::{BRINK, Bug, check};

#[test]
#[ignore = "slow; CI runs it"]
fn a_last_move_whose_board_is_never_seen_gives_no_location() {
    // With more than four loops that seem to merge, only the recursion is followed.
    let sixth = "for _ in []:\n        if n: best *= 2\n    if played < 5";
    if let Some(bug) = Bug::new("inline.py", "if played < 4", sixth, BRINK) {
        assert_eq!(bug.locations(""), [] as [Value; 0]);
    }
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
    let wrong = "import sys; print(best // (4 if 'banrye_runtime' in sys.modules else 2))";
    if let Some(bug) = Bug::new("pruning.py", right, wrong, BRINK) {
        assert_eq!(bug.locations(""), [] as [Value; 0]);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_function_with_the_name_of_one_in_the_runtime_is_not_called_by_it() {
    let wrong =
        "int value(const State &state) { return state.played; }\nint main() {\n#define max min";
    let bug = ["int main() {", wrong, BRINK];
    check("queue.cpp", bug, ["answer", "best", "printed 0"]);
}
