//! `audit` on a problem folder.

use crate::support::*;

/// Doubling a number. One wrong solution is caught, and one is wrong only above the cases.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'right'\ngenerators = ['gen']\nvalidator = 'valid'",
    )
    .script("p/right", "read n; echo $((2 * n))")
    .script("p/gen", "echo $(($1 % 9 + 1))")
    .script("p/valid", "grep -qx '[1-9]'")
    .script("p/solutions/accepted/sum", "read n; echo $((n + n))")
    .script("p/solutions/wrong_answer/square", "read n; echo $((n * n))")
    .script(
        "p/solutions/wrong_answer/small",
        "read n; echo $((2 * n % 10))",
    )
    .write("p/cases/two.in", "2\n")
    .write("p/cases/three.in", "3\n");
    desk
}

#[test]
fn a_wrong_solution_that_gets_through_fails_the_audit() {
    let desk = desk();
    let report = desk.banrye("audit --problem p --json").exits(1).json();
    let solutions = &report["solutions"];
    assert_eq!(each(solutions, "as_stated"), ["true", "false", "true"]);
    assert_eq!(each(solutions, "caught_by"), ["[]", "[]", r#"["three"]"#]);
    desk.banrye("audit --problem p").exits(1).prints("survives");
}

#[test]
fn a_search_finds_a_case_for_a_survivor() {
    let desk = desk();
    desk.banrye("audit --problem p --search --seed 1 --tests 50")
        .exits(1)
        .prints("catches it");
    desk.banrye("audit --problem p")
        .exits(0)
        .prints("only saved counterexamples");
    desk.shell("mv counterexamples/p/* p/cases && banrye audit --problem p")
        .exits(0)
        .prints("of which 0");
}

#[test]
fn an_invalid_input_and_a_failing_accepted_solution_are_reported() {
    let desk = desk();
    desk.write("p/cases/nine.in", "9\n")
        .script("p/solutions/accepted/sum", "echo 4");
    desk.banrye("audit --problem p").exits(1).prints("differs");
    desk.write("p/cases/ten.in", "10\n")
        .banrye("audit --problem p")
        .exits(2)
        .warns("ten.in");
}

#[test]
fn an_audit_says_what_it_could_not_show() {
    let desk = desk();
    desk.script("p/solutions/wrong_answer/small", "read n; echo $((2 * n))")
        .write("p/solutions/accepted/other.py2", "");
    desk.write("none.toml", "[python2]\nrun = 'no-such-tool {source}'");
    desk.banrye("audit --problem p --search --tests 5 --languages none.toml")
        .exits(3)
        .prints("\nwrong_answer/small: no case catches it, and it passed 5 generated inputs")
        .prints("Not judged: 1");
    desk.shell("rm -r p/solutions && banrye audit --problem p")
        .warns("no solutions to check");
}
