//! A problem that is known only by its statement.

use crate::support::*;

const STATEMENT: &str = "B. Total
time limit per test1 second
memory limit per test64 megabytes
Add up the coins.

Input
The first line contains an integer n
 (1≤n≤104
) — the number of coins.

The second line contains n
 integers a1,a2,…,an
 (1≤ai≤109
).

It is guaranteed that the coins are shiny.

Output
Print their sum.

Example
InputCopy
3
200 5 7
OutputCopy
212
";
const RIGHT: &str = "input()\nprint(sum(map(int, input().split())))\n";
const OVERFLOWS: &str = "input()\nprint(sum(map(int, input().split())) % 2**31)\n";

#[test]
fn a_statement_beside_the_program_gives_samples_limits_and_bounds() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("statement.txt", STATEMENT)
        .write("right.py", RIGHT)
        .write("a.py", OVERFLOWS);
    desk.banrye("test a.py")
        .exits(0)
        .warns("statement.txt: 1 sample, 1 s, 64 MB")
        .warns("a[n]")
        .warns("In doubt: 104 may be 10^4")
        .warns("Not understood: It is guaranteed that the coins are shiny.");
    desk.banrye("stress a.py --reference right.py --tests 300 --no-explain")
        .exits(1);
}

#[test]
fn the_flag_and_the_key_name_a_statement_and_the_users_settings_win() {
    let desk = Desk::new();
    let korean = "시간 제한\t메모리 제한\r\n3 초\t32 MB\r\n입력\r\n첫째 줄에 N이 주어진다. (7 ≤ N ≤ 7)\r\n출력\r\nN을 출력한다.\r\n예제 입력 1 복사\r\n7\r\n예제 출력 1 복사\r\n7\r\n";
    desk.write("page.txt", encoding_rs::EUC_KR.encode(korean).0);
    desk.banrye("test cmd:cat --statement page.txt")
        .exits(0)
        .warns("1 sample, 3 s, 32 MB");
    desk.write("problem.toml", "statement = \"page.txt\"\ntime_limit = 1\n");
    desk.banrye("test cmd:cat")
        .exits(0)
        .warns("1 sample, 32 MB");
}

#[test]
fn answers_are_compared_as_the_statement_says() {
    let desk = Desk::new();
    let page = |rule: &str| {
        format!(
            "Input\nThe only line has x.\nOutput\n{rule}\nSample Input 1\n0.5000001\nSample Output 1\n0.5\n"
        )
    };
    for (rule, code) in [
        ("Print half of it.", 1),
        ("The absolute error must be at most 10^{-4}.", 0),
        ("If there are several answers, print any of them.", 3),
    ] {
        desk.write("page.md", page(rule));
        desk.banrye("test cmd:cat --statement page.md").exits(code);
    }
}

#[test]
fn what_is_no_statement_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (text, cause) in [
        ("Dear diary".to_owned(), "no Input section and no sample"),
        (
            format!("This is an interactive problem.\n{STATEMENT}"),
            "interactive",
        ),
        ("x".repeat(3 << 20), "too large"),
    ] {
        desk.write("page.txt", text);
        desk.banrye("test cmd:cat --statement page.txt")
            .exits(2)
            .warns(cause);
    }
}

#[test]
fn a_statement_wins_over_answers_that_look_like_those_of_2048() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let largest = "print(max(map(int, open(0).read().split())))\n";
    desk.write("statement.txt", STATEMENT)
        .write("a.py", largest);
    desk.banrye("test a.py --no-explain")
        .exits(1)
        .warns("problem: that of statement.txt")
        .prints("212");
}
