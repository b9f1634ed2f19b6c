//! Running a program by hand.

use serde_json::Value;

use crate::support::{Desk, can_run, each};

#[test]
fn run_shows_all_of_both_streams_as_plain_text() {
    if !can_run("a.py") {
        return;
    }
    let desk = Desk::new();
    desk.write("in.txt", "not a board\n").write(
        "a.py",
        "import sys\nprint(input() + '\\x1b[2J')\nfor i in range(30000):\n    print('step', i, file=sys.stderr)\n",
    );
    let ran = desk
        .banrye("run a.py in.txt")
        .exits(0)
        .warns("Ended cleanly")
        .warns(" MB)");
    assert_eq!(ran.stdout, "not a board\\x1b[2J\n");
    assert_eq!(ran.stderr.matches("step ").count(), 30000);
    let report = desk
        .shell("echo hi | banrye run a.py --json")
        .exits(0)
        .json();
    assert_eq!(
        (&report["output"], &report["verdict"]),
        (&"hi\x1b[2J\n".into(), &Value::Null)
    );
    assert!(report["memory_kb"].as_u64().unwrap() > 0);
    desk.banrye("run a.py missing.txt")
        .exits(2)
        .warns("missing.txt");
}

#[test]
fn run_fails_with_the_place_of_the_failure() {
    if !can_run("a.py") {
        return;
    }
    let desk = Desk::new();
    desk.write("a.py", "print('before')\n1 / 0\n")
        .write("b.py", "def\n");
    desk.banrye("run a.py")
        .exits(1)
        .prints("before")
        .warns("> 2 | 1 / 0");
    let report = desk.banrye("run a.py --json").exits(1).json();
    assert_eq!(each(&report["locations"], "line"), ["2"]);
    desk.banrye("run b.py")
        .exits(1)
        .warns("SyntaxError")
        .warns("CE");
}
