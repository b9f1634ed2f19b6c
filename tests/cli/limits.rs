//! The judge at its own limits, and on a machine that lets it down.

use std::fs::File;
use std::os::unix::fs::symlink;

use crate::support::*;

#[test]
fn what_is_too_large_or_endless_is_refused() {
    let desk = Desk::new();
    File::create(desk.path("sample/huge.in"))
        .unwrap()
        .set_len(1 << 40)
        .unwrap();
    desk.shell("mkfifo sample/pipe.in").exits(0);
    desk.banrye("test reference --cases sample")
        .exits(2)
        .prints("the limit is 128 MB")
        .prints("not a regular file")
        .prints("1 of 1");
    desk.banrye("solve /dev/zero").exits(2).warns("too large");
    desk.shell("tr '\\0' 2 < /dev/zero | banrye solve")
        .exits(2)
        .warns("line 1 is too long");
    desk.banrye("add /dev/zero")
        .exits(2)
        .warns("the limit is 8 MB");
}

#[test]
fn links_that_loop_or_dangle_lose_no_case() {
    let desk = Desk::new();
    symlink(".", desk.path("sample/again")).unwrap();
    symlink("self", desk.path("sample/self")).unwrap();
    desk.banrye("test reference --cases sample")
        .exits(0)
        .prints("1 of 1");
    symlink("absent", desk.path("sample/1.out")).unwrap();
    desk.banrye("test reference --cases sample")
        .exits(2)
        .prints("1.out: cannot be read");
}

#[test]
fn unreadable_files_and_folders_are_reported() {
    let desk = Desk::ordinary();
    desk.write("sample/file.in", SAMPLE)
        .set_mode("sample/file.in", 0)
        .write("sample/folder/1.in", SAMPLE)
        .set_mode("sample/folder", 0);
    let outcome = desk
        .write("a.rs", "")
        .set_mode("a.rs", 0)
        .banrye("test reference a.rs --cases sample --json");
    desk.set_mode("sample/folder", 0o755);
    let report = outcome
        .exits(2)
        .warns("a.rs: cannot be read: Permission denied")
        .json();
    assert_eq!(each(&report["bad_cases"], "name"), ["file", "folder"]);
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "null"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let outcome = Desk::new().shell("{ banrye gen --count 99999999999 --seed 1; echo $? >&2; } | { banrye solve; echo $? >&2; } | head -n 1");
    assert_eq!(outcome.stderr, "0\n0\n");
}

#[test]
fn a_full_disk_is_the_judges_failure_and_leaves_half_of_nothing() {
    let desk = Desk::new();
    if available(cfg!(target_os = "linux"), "/dev/full") {
        desk.shell("banrye solve sample/1.in > /dev/full")
            .exits(3)
            .warns("No space left");
        desk.banrye("test reference --junit /dev/full")
            .exits(3)
            .warns("No space left");
    }
    // A limit on the size of files fails writes as a full disk does.
    desk.shell("ulimit -f 1; banrye gen --gen full --seed 1 --out made")
        .exits(3)
        .warns("cannot be written");
    assert_eq!(desk.files("made"), [""; 0]);
    let desk = desk.with("BANRYE_CACHE", "cache");
    desk.shell(&format!(
        "ulimit -f 100; banrye test {CORRECT} --cases sample"
    ))
    .exits(3);
}

#[test]
fn limits_given_by_flag_are_exact_and_checked() {
    let desk = Desk::new();
    if has(&["python3"]) {
        desk.write("spin.py", "while True: pass")
            .banrye("test spin.py --cases sample --time-limit 0.3")
            .exits(1)
            .prints("more than 0.3 s");
        desk.write("big.py", "x = b'x' * (80 << 20)\nprint(16)")
            .banrye("test big.py --cases sample --memory-limit 64")
            .exits(1)
            .prints("more than 64 MB");
    }
    for flag in [
        "--time-limit 0",
        "--time-limit nan",
        "--time-limit 1e30",
        "--memory-limit 0",
        "-j 0",
        "--tests 0",
        "--for soon",
        "--shard 0/2 --seed 1 --tests 1",
    ] {
        desk.banrye(&format!("stress reference {flag}")).exits(2);
    }
}

#[test]
fn what_the_judge_inherits_is_not_held_against_a_program() {
    let desk = Desk::new();
    desk.script("crash", "kill -SEGV $$")
        .shell("ulimit -s 8192; banrye test ./crash --cases sample")
        .exits(1)
        .prints("the stack to 8 MB");
    desk.write("answer", "16")
        .shell("banrye test 'cmd:sh -c \"cat <&7\"' --cases sample 7< answer")
        .exits(1);
    if has(&["python3"]) {
        let blocking = "import os, signal, sys; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD]); os.execv(sys.argv[1], sys.argv[1:])";
        desk.shell(&format!(
            "python3 -c '{blocking}' \"$0\" test 'cmd:echo 16' --cases sample"
        ))
        .exits(0);
    }
}
