//! Judging a class.

use crate::support::*;

fn class() -> Desk {
    let desk = Desk::new();
    for (student, answer) in [("김철수", 16), ("=cmd|x", 8)] {
        desk.script(
            &format!("class/{student}/백준/12100. 2048/main"),
            &format!("echo {answer}"),
        )
        .script(&format!("class/{student}/백준/1000. A+B/main"), "echo 3")
        .write(&format!("class/{student}/README.md"), "");
    }
    desk
}

#[test]
fn a_pattern_picks_one_problem_and_rows_are_named_by_student() {
    let desk = class();
    desk.script("class/absent/백준/1000. A+B/main", "echo 3");
    for pattern in ["*12100*", "**/12100*/*", "class/*/*/12100*/main", "12100*"] {
        let outcome = desk.banrye(&format!("test class --cases sample --only '{pattern}'"));
        let table = outcome
            .exits(1)
            .warns("class/absent")
            .prints("2 programs")
            .stdout;
        let rows: Vec<_> = table
            .lines()
            .skip(1)
            .take(2)
            .map(|row| row.split_whitespace().take(2).collect::<Vec<_>>())
            .collect();
        assert_eq!(rows, [["=cmd|x", "WA"], ["김철수", "AC"]], "{pattern}");
    }
    desk.banrye("test class --only '*9999*'")
        .exits(2)
        .warns("--only")
        .warns("'*12100*'");
}

#[test]
fn a_spreadsheet_gets_korean_and_no_formula() {
    let desk = class();
    let command = "test class --cases sample --only '*12100*' --csv out.csv";
    desk.banrye(command).exits(1);
    desk.banrye(command).exits(1);
    let csv = desk.read("out.csv");
    let rows: Vec<_> = csv.split_terminator("\r\n").collect();
    assert_eq!(rows.len(), 3);
    assert!(rows[0].starts_with("\u{feff}name,program,verdict,"));
    assert!(rows[1].starts_with("'=cmd|x,class/=cmd|x/백준/12100. 2048/main,WA,0,1,"));
    assert!(rows[2].starts_with("김철수,class/김철수/백준/12100. 2048/main,AC,1,1,"));
    desk.write("out.csv", "my,own\n").banrye(command).exits(2);
    assert_eq!(desk.read("out.csv"), "my,own\n");
    desk.write("out.csv", csv.replace("\r\n", ",grade\r\n"))
        .banrye(command)
        .exits(2);
}

#[test]
fn no_submission_vanishes() {
    let desk = Desk::new();
    desk.script("class/kim", "echo 16")
        .write("class/lee.py.txt", "1")
        .write("class/park", "#include <stdio.h>")
        .write("class/choi.hs", "")
        .write("class/LICENSE", "Free to use.")
        .write("class/notes.txt", "Due on Friday.");
    desk.banrye("test class --cases sample --html out.html")
        .exits(2)
        .prints("4 programs: 1 accepted, 0 failed, 3 not judged");
    for name in ["lee.py.txt", "park", "choi.hs"] {
        assert!(desk.read("out.html").contains(name), "{name}");
    }
}

#[test]
fn a_teachers_folder_of_cases_needs_no_flag() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("cases/easy/1.in", "1 2\n")
        .write("cases/easy/1.out", "3\n")
        .write("cases/hard/1.in", "5 -7\n")
        .write("cases/hard/1.out", "-2\n")
        .write("class/kim.py", "print(sum(map(int, input().split())))\n")
        .write("class/lee.py", "print(3)\n");
    desk.banrye("test class --csv class.csv").exits(1);
    let table = desk.read("class.csv");
    let rows = Vec::from_iter(table.lines());
    assert!(
        rows[0].ends_with(",easy,hard") && rows[1].ends_with(",1,1") && rows[2].ends_with(",1,0"),
        "{table}"
    );
}
