//! Watching, Korean, and help.

use rustix::process::Signal;

use crate::support::*;

#[test]
fn watch_runs_again_on_each_save() {
    let desk = Desk::new();
    desk.script("p", "echo 8").write("log", "");
    let running = desk.start_shell("exec \"$0\" test ./p --cases sample --watch > log 2>&1");
    let has_run = |times| {
        wait_until("it has run", || {
            desk.read("log").matches("watching").count() >= times
        })
    };
    has_run(1);
    desk.script("saved", "echo 16").shell("mv saved p").exits(0);
    has_run(2);
    desk.write("new.in", SAMPLE)
        .shell("mv new.in sample")
        .exits(0);
    has_run(3);
    running.signal(Signal::INT).exits(130);
    let log = desk.read("log");
    let results: Vec<_> = log
        .lines()
        .filter_map(|line| line.strip_prefix("./p: ")?.split_once('('))
        .map(|(_, count)| &count[..6])
        .collect();
    assert_eq!(results, ["0 of 1", "1 of 1", "2 of 2"]);
}

#[test]
fn korean_follows_the_locale_unless_a_flag_says_otherwise() {
    let desk = Desk::new().with("LC_ALL", "ko_KR.UTF-8");
    desk.banrye(&format!("stress {MERGES_TWICE} --seed 1"))
        .prints("틀렸습니다")
        .prints("고치는 법");
    desk.banrye("solve").warns("입력이 비어 있습니다");
    desk.banrye("test reference --lang en").prints("accepted");
    Desk::new()
        .banrye("test reference --lang ko")
        .prints("맞았습니다!!");
}

#[test]
fn help_completions_and_the_man_page_cover_the_commands() {
    let desk = Desk::new();
    let man = desk
        .banrye("man")
        .exits(0)
        .prints(".TH banrye")
        .prints(r"\-\-no\-shrink")
        .stdout;
    for command in [
        "test", "stress", "diff", "gen", "solve", "shrink", "add", "audit", "merge", "init",
    ] {
        desk.banrye(&format!("{command} --help"))
            .exits(0)
            .prints("Examples:")
            .prints(&format!("banrye {command}"));
        assert!(man.contains(&format!("BANRYE {}", command.to_uppercase())));
    }
    for shell in ["bash", "zsh", "fish"] {
        desk.banrye(&format!("completions {shell}"))
            .exits(0)
            .prints("no-shrink");
    }
    desk.banrye("").exits(2);
}

#[test]
fn help_and_usage_errors_are_in_korean_too() {
    let desk = Desk::new();
    for command in ["", "test", "stress", "gen", "init", "run", "listen"] {
        let help = desk
            .banrye(&format!("{command} --lang ko --help"))
            .exits(0)
            .prints("사용법: banrye")
            .stdout;
        for english in [
            "Usage",
            "Options",
            "Arguments",
            "Print",
            "default",
            "Default",
            "possible",
        ] {
            assert!(!help.contains(english), "{english} in:\n{help}");
        }
    }
    for (arguments, message) in [
        ("test", "꼭 필요한 인자가 빠졌습니다"),
        ("tset a", "비슷한 명령: test"),
        ("test a --wtach", "비슷한 옵션: --watch"),
        ("test a --shard 3/2", "K는 1 이상 N 이하"),
        ("test a -j many", "쓸 수 없는 값입니다: many"),
        ("solve missing.txt", "그런 파일이나 폴더가 없습니다"),
    ] {
        desk.banrye(&format!("{arguments} --lang=ko"))
            .exits(2)
            .warns(message);
    }
}

#[test]
fn verbose_shows_the_commands_and_the_sandbox() {
    Desk::new()
        .banrye("test 'cmd:echo 16' --cases sample --verbose")
        .exits(0)
        .warns("echo 16")
        .warns("sandbox: may");
}

#[test]
fn init_writes_all_of_a_problem_or_none_of_it() {
    let desk = Desk::new();
    desk.shell("ulimit -f 1; banrye init new/problem").exits(3);
    assert!(!desk.path("new").exists());
    desk.banrye("init new/problem").exits(0);
}

#[test]
fn the_help_command_takes_a_language() {
    for arguments in [
        "help test --lang ko",
        "help --lang=ko test",
        "--lang ko help test",
    ] {
        Desk::new()
            .banrye(arguments)
            .exits(0)
            .prints("사용법: banrye test");
    }
}
