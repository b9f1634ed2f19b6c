//! Results as they come, and no waiting for what is already known.

use rustix::process::Signal;

use crate::support::*;

/// The sample, and boards whose names are in the opposite order to their sizes.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("c/a.in", "2\n2 2\n0 0\n")
        .write("c/b.in", "1\n2\n")
        .write("c/sample.in", SAMPLE)
        .write("log", "");
    desk
}

fn wait_for(desk: &Desk, text: &str) {
    wait_until(text, || desk.read("log").contains(text));
}

#[test]
fn samples_run_first_and_then_small_cases() {
    let desk = desk();
    desk.script("p", "echo 16");
    let report = desk
        .banrye("test ./p --cases c --fail-fast --json")
        .exits(1)
        .json();
    let program = &report["programs"][0];
    assert_eq!(each(&program["cases"], "name"), ["b", "sample"]);
    assert_eq!(program["not_run"], 1);
}

#[test]
fn the_first_failure_is_printed_at_once_and_outlives_ctrl_c() {
    let desk = desk();
    desk.script("p", "read n; [ $n = 3 ] || sleep 600; echo 8");
    let running = desk.start_shell("exec \"$0\" test ./p --cases c --time-limit 600 > log");
    wait_for(&desk, "First failure: sample");
    running.signal(Signal::INT).exits(130);
    assert!(
        desk.read("log")
            .contains("WA wrong answer (0 of 3 cases passed)")
    );
}

#[test]
fn an_interrupted_program_keeps_its_cases_and_is_not_accepted() {
    if !available(cfg!(target_os = "linux"), "/proc") {
        return;
    }
    let desk = desk();
    desk.script("p", "read n; [ $n = 3 ] || sleep 600; echo 16");
    let running = desk.start("test ./p --cases c --time-limit 600 --json -j 1");
    wait_until("the second case runs", || {
        desk.processes()
            .iter()
            .any(|process| process.starts_with("sleep"))
    });
    let report = running.signal(Signal::INT).exits(130).json();
    let program = &report["programs"][0];
    assert_eq!(each(&program["cases"], "name"), ["sample"]);
    assert!(program["verdict"].is_null() && program["not_run"] == 2);
}

#[test]
fn a_timeout_ends_the_testing_unless_every_case_must_be_listed() {
    let desk = desk();
    desk.script("spin", "while :; do :; done");
    let command = "test ./spin --cases c --time-limit 0.05";
    desk.banrye(command).exits(1).prints("2 cases not run");
    let report = desk.banrye(&format!("{command} --json")).exits(1).json();
    assert_eq!(each(&report["programs"][0]["cases"], "verdict"), ["TLE"; 3]);
    desk.banrye(&format!("{command} --junit out.xml")).exits(1);
    assert_eq!(desk.read("out.xml").matches("<testcase").count(), 3);
}

#[test]
fn a_save_ends_the_running_test_and_the_last_failure_runs_first() {
    let desk = desk();
    desk.script(
        "p",
        "read n; [ $n = 2 ] && exit 1; [ $n = 3 ] && echo 16 || echo 2",
    );
    let running =
        desk.start_shell("exec \"$0\" test ./p --cases c --time-limit 600 --watch -j 1 > log 2>&1");
    wait_for(&desk, "watching");
    desk.script("saved", "read n; [ $n = 2 ] || sleep 600; echo 777")
        .shell("mv saved p");
    wait_for(&desk, "+777");
    desk.script(
        "saved",
        "read n; case $n in 1) echo 2;; 2) echo 4;; 3) echo 16;; esac",
    )
    .shell("mv saved p");
    wait_for(&desk, "3 of 3");
    running.signal(Signal::INT).exits(130);
    wait_until("nothing is left", || desk.is_tidy());
}

#[test]
fn a_long_output_is_counted_whole_and_shows_what_was_printed() {
    let desk = Desk::new();
    let numbers: String = (1..=20_000).map(|number| format!("{number}\n")).collect();
    desk.write("p/problem.toml", "")
        .write("p/cases/1.in", &numbers)
        .write("p/cases/1.ans", &numbers);
    desk.banrye("test 'cmd:sed s/.*/0/' --problem p")
        .exits(1)
        .prints("19979 more lines")
        .prints("19991 more lines")
        .prints("+0");
}
