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

#[test]
fn a_limit_of_the_machine_is_no_verdict() {
    if !available(cfg!(target_os = "linux"), "Linux's resource limits") || !has(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    // Each is right, given what the problem allows.
    let programs = [
        (
            "-s 8192",
            "-Hs",
            "int dive(int n) { volatile char a[99] = {0}; return n ? dive(n - 1) + a[0] : 16; }\nint main() { printf(\"%d\", dive(400000)); }",
        ),
        (
            "-v 450000",
            "-v",
            "int main() { volatile char *a = malloc(480 << 20); a[9] = 16; printf(\"%d\", a[9]); }",
        ),
        (
            "-f 100",
            "-f",
            "int main() { fprintf(fopen(\"f\", \"w\"), \"%999999d\", 0); puts(\"16\"); }",
        ),
        (
            "-n 64",
            "-n",
            "int main() { for (int i = 0; i < 99; i++) if (dup(0) < 0) return perror(0), 1; puts(\"16\"); }",
        ),
    ];
    for (limit, name, program) in programs {
        let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n";
        let test = "banrye test a.c --cases sample --time-limit 9 -j 1";
        desk.write("a.c", format!("{headers}{program}"))
            .shell(test)
            .exits(0);
        let outcome = desk.shell(&format!("ulimit {limit}; {test}")).exits(3);
        assert!(
            (outcome.stdout + &outcome.stderr).contains(&format!("ulimit {name}")),
            "{limit}"
        );
    }
    desk.script("spin", "while :; do :; done")
        .shell("ulimit -t 1; banrye test ./spin --cases sample --time-limit 9")
        .exits(3);
}

#[test]
fn a_limit_that_played_no_part_hides_no_verdict() {
    let desk = Desk::new();
    let limits = "ulimit -s 16384; ulimit -v 4000000; ulimit -t 99; ulimit -f 999; ulimit -n 99";
    for crash in ["kill -SEGV $$", "kill -KILL $$", "echo wrong >&2; exit 9"] {
        desk.script("crash", crash)
            .shell(&format!("{limits}; banrye test ./crash --cases sample"))
            .exits(1)
            .prints("RE");
    }
}

#[test]
fn too_few_threads_are_no_verdict() {
    if !available(cfg!(target_os = "linux"), "/proc") || !has(&["gcc", "prlimit"]) {
        return;
    }
    // As Node does, it aborts without a word, or hangs, if it cannot start its threads.
    let program = "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
        void *rest(void *none) { pause(); return none; }\n\
        int main() { pthread_t t; for (int i = 0; i < 30; i++) if (pthread_create(&t, 0, rest, 0)) FAIL(); puts(\"16\"); }";
    let desk = Desk::ordinary();
    for failure in ["abort", "pause"] {
        desk.write("a.c", program.replace("FAIL", failure))
            .shell("gcc -pthread -o a a.c && banrye test ./a --cases sample")
            .exits(0);
        // The user's other processes count too, and may leave no room even for the judge.
        desk.shell("prlimit --nproc=28 \"$0\" test ./a --cases sample --time-limit 0.1")
            .exits(3);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_starved_judge_to_take_the_output_is_not_idleness() {
    use rustix::process::Signal;
    use std::{thread::sleep, time::Duration};

    let desk = Desk::new();
    desk.script("loud", "sleep 0.3; head -c 30000000 /dev/zero >&2; echo 16");
    let judge = desk.start("test ./loud --cases sample --time-limit 0.5");
    wait_until("it runs", || {
        desk.processes().iter().any(|line| line.contains("/bin/sh"))
    });
    for _ in 0..60 {
        judge.send(Signal::STOP);
        sleep(Duration::from_millis(50));
        judge.send(Signal::CONT);
        sleep(Duration::from_micros(100));
    }
    judge.wait().exits(0);
}
