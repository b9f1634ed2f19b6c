//! Interactive problems. Most programs here are shell scripts, which cost nothing to build.

use serde_json::Value;

use crate::support::*;

/// Sends the input's number, and wants its double. It is given the codes for right and wrong.
fn doubling(right: i32, wrong: i32) -> String {
    format!(
        "read n < $1; echo $n; read reply\n\
         [ \"$reply\" = $((2 * n)) ] && exit {right}\n\
         echo \"got '$reply'\" >&2; exit {wrong}"
    )
}

const DOUBLER: &str = "read n; echo $((2 * n))";

/// A problem `p` with one case, whose interactor is this script.
fn problem(kind: &str, interactor: &str) -> Desk {
    let desk = Desk::new();
    let manifest = format!("interactor = {{ kind = '{kind}', program = 'judge' }}\n");
    desk.write("p/problem.toml", manifest)
        .write("p/cases/1.in", "21\n")
        .script("p/judge", interactor);
    desk
}

fn judged(desk: &Desk, submission: &str, flags: &str) -> Outcome {
    desk.script("s", submission)
        .banrye(&format!("test ./s --problem p --time-limit 0.2 {flags}"))
}

#[track_caller]
fn gets(desk: &Desk, submission: &str, verdict: &str) -> Value {
    let program = judged(desk, submission, "--json").json()["programs"][0].clone();
    assert_eq!(program["verdict"], verdict, "{submission}: {program}");
    program
}

#[test]
fn both_protocols_give_verdicts_and_a_failure_shows_the_dialogue() {
    for (kind, right, wrong) in [("testlib", 0, 1), ("kattis", 42, 43)] {
        let desk = problem(kind, &doubling(right, wrong));
        gets(&desk, DOUBLER, "AC");
        judged(&desk, "read n; echo 7", "")
            .exits(1)
            .prints("WA")
            .prints("got '7'")
            .prints("< 21")
            .prints("> 7");
        assert!(desk.is_tidy());
    }
    gets(&problem("testlib", &doubling(0, 2)), "echo x", "PE");
}

#[test]
fn each_protocol_has_its_own_arguments() {
    let desk = problem(
        "kattis",
        "echo \"the answer is $(cat $2)\" > ${3}judgemessage.txt; exit 43",
    );
    judged(desk.write("p/cases/1.ans", "42"), "", "").prints("the answer is 42");
    let desk = problem("testlib", "echo \"the answer is $(cat $3)\" >&2; exit 1");
    judged(desk.write("p/cases/1.ans", "42"), "", "").prints("the answer is 42");
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote() {
    let desk = problem("testlib", "cat $1; read reply; echo $reply > $2");
    desk.write(
        "p/problem.toml",
        desk.read("p/problem.toml") + "checker = 'exact'",
    )
    .write("p/cases/1.ans", "42\n");
    gets(&desk, DOUBLER, "AC");
    gets(&desk, "read n; echo 7", "WA");
}

#[test]
fn the_checkers_answer_is_what_the_interactor_wrote_for_the_reference() {
    let desk = problem("testlib", "cat $1; read reply; echo $reply > $2");
    let manifest = desk.read("p/problem.toml") + "checker = 'tokens'\n";
    desk.write("p/problem.toml", &manifest);
    judged(&desk, DOUBLER, "").exits(3).warns("no answer");
    desk.script("p/right", DOUBLER)
        .write("p/problem.toml", manifest + "reference = 'right'");
    gets(&desk, DOUBLER, "AC");
    gets(&desk, "read n; echo 7", "WA");
}

#[test]
fn who_ended_first_decides() {
    let desk = problem("kattis", &doubling(42, 43));
    for (submission, verdict) in [
        ("read n; exit 9", "RE"),
        ("kill -SEGV $$", "RE"),
        ("read n", "WA"),
        ("read n; while :; do :; done", "TLE"),
        ("read n; echo 7; read more || exit 9", "WA"),
        ("read n; echo 7; read more; while :; do :; done", "WA"),
        ("read n; echo 7; read more; yes", "WA"),
        ("read n; echo 42; read more; exit 9", "RE"),
        ("read n; echo 42; while :; do :; done", "TLE"),
        // The interactor has accepted and gone, and writing to it is no fault.
        ("read n; echo 42; read more; echo bye; echo bye", "AC"),
    ] {
        gets(&desk, submission, verdict);
    }
}

#[test]
fn a_crash_on_the_interactors_last_word_is_a_wrong_answer() {
    // It is still busy when the submission crashes, as an interpreter is while it shuts down.
    let busy = "i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done";
    let desk = problem("testlib", &format!("read guess; echo -1; {busy}; exit 1"));
    gets(&desk, "echo 7; read reply; exit 9", "WA");
}

#[test]
fn a_deadlock_is_a_timeout_with_a_hint_and_a_sleeper_gets_no_such_hint() {
    if !available(cfg!(target_os = "linux"), "/proc") {
        return;
    }
    // This interactor fails at the end of its input, which must not hide the deadlock.
    let desk = problem("testlib", "cat $1; read reply || exit 3");
    judged(&desk, "read n; read more", "")
        .exits(1)
        .prints("TLE")
        .prints("deadlock")
        .prints("flush");
    let desk = problem("testlib", &doubling(0, 1));
    assert!(
        !gets(&desk, "exec sleep 60", "TLE")
            .to_string()
            .contains("flush")
    );
}

#[test]
fn a_slow_interactor_costs_the_submission_nothing() {
    // The submission may be idle for 1.4 s.
    for platform in ["linux", "portable"] {
        let desk = problem("testlib", &format!("sleep 2; {}", doubling(0, 1)));
        gets(&desk.with("BANRYE_PLATFORM", platform), DOUBLER, "AC");
    }
}

#[test]
fn a_failing_interactor_is_the_judges_failure() {
    for (kind, interactor, cause) in [
        ("testlib", "echo broken >&2; exit 3", "broken"),
        ("testlib", "kill -SEGV $$", "SIGSEGV"),
        (
            "testlib",
            "echo 'Traceback (most recent call last):' >&2; exit 1",
            "Traceback",
        ),
        ("kattis", "cat $1; read reply", "exit code 0"),
        (
            "kattis",
            "cat $1; read reply; read more || exit 1",
            "had ended first",
        ),
    ] {
        let outcome = judged(&problem(kind, interactor), "read n || exit 9; echo 42", "").exits(3);
        let said = outcome.stdout + &outcome.stderr;
        assert!(
            said.contains("interactor") && said.contains(cause),
            "{said}"
        );
    }
}

#[test]
fn two_floods_do_not_block_each_other() {
    let flood = "head -c 3000000 /dev/zero";
    let desk = problem("testlib", &format!("{flood}; [ $(wc -c) = 3000000 ]"));
    let submission = format!("{flood}; [ $({flood} | wc -c) = $(head -c 3000000 | wc -c) ]");
    desk.script("s", &submission)
        .banrye("test ./s --problem p")
        .exits(0);
}

#[test]
fn both_sides_are_in_the_sandbox() {
    let desk = problem("testlib", &doubling(0, 1));
    if !available(
        !judged(&desk, DOUBLER, "").stderr.contains("sandbox"),
        "a sandbox",
    ) {
        return;
    }
    let secret = desk.write("secret", "42\n").path("secret");
    let cheat = format!("cat {}", secret.display());
    judged(&desk, &cheat, "").exits(1);
    judged(&desk, &cheat, "--no-sandbox").exits(0);
    desk.script("p/judge", &cheat);
    judged(&desk, "", "").exits(1);
    judged(&desk, "", "--no-sandbox").exits(0);
}

#[test]
fn a_search_finds_and_saves_a_counterexample_with_no_reference() {
    let desk = problem("testlib", &doubling(0, 1));
    desk.write(
        "p/problem.toml",
        desk.read("p/problem.toml") + "generators = ['draw']",
    )
    .script("p/draw", "echo $(($1 % 10))")
    .script("right", DOUBLER)
    .script("wrong", "read n; echo $((n == 7 ? 0 : 2 * n))");
    desk.banrye("stress ./right --problem p --seed 1 --tests 30")
        .exits(0);
    desk.banrye("stress ./wrong --problem p --seed 1 --tests 300")
        .exits(1)
        .prints("< 7")
        .prints("> 0");
    desk.banrye("test ./wrong --problem p")
        .exits(1)
        .prints("< 7");
}

#[test]
fn run_says_that_it_starts_no_interactor() {
    let desk = problem("testlib", &doubling(0, 1));
    desk.script("s", DOUBLER)
        .banrye("run ./s p/cases/1.in --problem p")
        .prints("42")
        .warns("no interactor");
}

#[test]
fn a_long_dialogue_is_cut_in_one_place() {
    let desk = problem("testlib", "seq 100; read reply; exit 1");
    let shown = judged(&desk, "head -n 100 > /dev/null; echo done", "")
        .exits(1)
        .prints("< 10\n    … (71 left out)\n    < 82\n");
    assert_eq!(shown.stdout.matches('…').count(), 1, "{shown:?}");
}
