//! `fetch`, from a repository on this machine.

use crate::support::{Desk, has};

const FETCHED: &str = "data/fetched";

/// A desk with a small testcase.ac repository, which is where `fetch` looks.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("remote/third_party/testlib/testlib.h", "// header\n")
        .write("remote/testcase/boj/7/metadata.yaml", "timeLimitMs: 2000\n")
        .write("remote/testcase/boj/7/sample_1.in", "1\r\n")
        .write(
            "remote/testcase/boj/70/correct.py",
            "print(int(input()) + 1)\n",
        )
        .write("remote/testcase/boj/8/metadata.yaml", "")
        .write("secret", "mine");
    desk.shell(
        "cd remote && ln -s ../70/correct.py testcase/boj/7/correct.py && ln -s ../../../../secret testcase/boj/8/a.in \
         && git init -q && git config uploadpack.allowFilter true && git -c core.autocrlf=false add . \
         && git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm a",
    )
    .exits(0);
    let (data, url) = (desk.path("data"), desk.path("remote"));
    desk.with("BANRYE_DATA", data)
        .with("BANRYE_ARCHIVE_URL", url)
}

#[test]
fn one_folder_is_fetched_and_its_number_is_then_enough() {
    if !has(&["git", "python3"]) {
        return;
    }
    let desk = desk();
    desk.script("hooks/post-checkout", "touch \"$HOME/hooked\"")
        .script("hooks/post-index-change", "touch \"$HOME/hooked\"")
        .write(
            ".gitconfig",
            format!(
                "[core]\nautocrlf = true\nhooksPath = {}\n",
                desk.path("hooks").display()
            ),
        );
    desk.shell("HOME=$PWD GIT_DIR=nowhere banrye fetch 7")
        .exits(0)
        .prints("--problem 7");
    assert!(!desk.path("hooked").exists());
    assert_eq!(
        desk.files(FETCHED),
        [
            "testcase/boj/7/correct.py",
            "testcase/boj/7/metadata.yaml",
            "testcase/boj/7/sample_1.in",
            "third_party/testlib/testlib.h"
        ]
    );
    assert_eq!(desk.read_all(FETCHED, ".in"), ["1\r\n"]);
    assert_eq!(desk.read_all(FETCHED, ".yaml"), ["timeLimitMs: 2000\n"]);
    desk.write("a.py", "print(2)")
        .banrye("test a.py --problem 7")
        .exits(0);
}

#[test]
fn what_is_there_is_kept() {
    if !has(&["git"]) {
        return;
    }
    let desk = desk();
    let [header, reference] = ["third_party/testlib/testlib.h", "testcase/boj/7/correct.py"]
        .map(|name| format!("{FETCHED}/{name}"));
    desk.write(&header, "edited").banrye("fetch 7").exits(0);
    let again = desk
        .write(&reference, "edited")
        .banrye("fetch 7 --json")
        .exits(0)
        .json();
    assert_eq!(again["is_new"], false);
    assert_eq!(
        [desk.read(&header), desk.read(&reference)],
        ["edited", "edited"]
    );
}

#[test]
fn a_fetch_that_fails_says_why_and_leaves_nothing() {
    if !has(&["git"]) {
        return;
    }
    let desk = desk();
    desk.banrye("fetch 9").exits(2).warns("no problem 9");
    desk.banrye("fetch 8")
        .exits(2)
        .warns("8/a.in is not a file of the repository");
    desk.banrye("fetch ../7").exits(2);
    desk.banrye("fetch 7 --url ./nowhere")
        .exits(3)
        .warns("./nowhere");
    desk.shell("PATH=/nonexistent banrye fetch 7")
        .exits(3)
        .warns("needs `git`");
    assert_eq!(desk.path(FETCHED).read_dir().unwrap().count(), 0);
}
