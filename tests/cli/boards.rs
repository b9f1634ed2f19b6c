//! `solve`, `gen`, `add` and `audit`.

use crate::support::*;

#[test]
fn solve_answers_each_board_for_either_problem() {
    let desk = Desk::new();
    let all_twos = format!("16\n{}", format!("{}\n", "2 ".repeat(16)).repeat(16));
    desk.write("boards", format!("{SAMPLE}\n{all_twos}"))
        .write("wide", utf16(SAMPLE));
    assert_eq!(desk.banrye("solve boards").exits(0).stdout, "16\n64\n");
    assert_eq!(
        desk.shell("banrye solve --problem 12094 < boards")
            .exits(0)
            .stdout,
        "16\n512\n"
    );
    assert_eq!(
        desk.banrye("solve wide --json").json()["answers"],
        serde_json::json!([16])
    );
}

#[test]
fn solve_refuses_bad_input_with_its_place() {
    let desk = Desk::new();
    desk.write("bad", format!("{SAMPLE}2\n2 2\n2 6\n"))
        .write("short", "2\n2 2\n");
    assert_eq!(
        desk.banrye("solve bad")
            .exits(2)
            .warns("bad: line 7, column 3: 6 is not a tile")
            .stdout,
        "16\n"
    );
    desk.banrye("solve short").exits(2).warns("short: line 3");
    desk.banrye("solve").exits(2).warns("empty");
    desk.banrye("solve absent")
        .exits(2)
        .warns("absent: cannot be read");
}

#[test]
fn solve_draws_the_moves_and_marks_the_merges() {
    let drawn = Desk::new()
        .write("board", "2\n4 0\n2 2\n")
        .banrye("solve board --explain")
        .exits(0)
        .stdout;
    let expected = [
        "8",
        "8 is reached in 2 moves: left, up.",
        " start     1. left   2. up",
        " 4  .      4  .     [8] .",
        " 2  2     [4] .      .  .",
    ];
    assert_eq!(drawn.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn solve_plays_the_moves_that_the_user_chooses() {
    let desk = Desk::new();
    desk.write("board", "2\n4 0\n2 2\n");
    let drawn = desk.banrye("solve board --play RU").exits(0).stdout;
    let expected = [
        "After right, up, the largest tile is 8. The board's answer is 8.",
        " start      1. right   2. up",
        " 4  .       .  4       . [8]",
        " 2  2       . [4]      .  .",
    ];
    assert_eq!(drawn.lines().collect::<Vec<_>>(), expected);
    desk.banrye("solve board --play 우,위 --lang ko")
        .exits(0)
        .prints("오른쪽, 위 순서로");
    desk.write("pair", "2\n2 2\n0 0\n")
        .banrye("solve pair --explain --lang ko")
        .exits(0)
        .prints("한 번 움직이면 4");
    desk.banrye("solve board --play UUUUUU")
        .exits(0)
        .prints("allows only 5");
    let report = desk.banrye("solve board --play up --json").exits(0).json();
    let steps = serde_json::json!([{"direction": "U", "board": [[4, 2], [2, 0]], "merged": []}]);
    let played = &report["answers"][0];
    assert_eq!(played["steps"], steps);
    assert_eq!([&played["largest"], &played["answer"]], [4, 8]);
    desk.banrye("solve board --play up,lift")
        .exits(2)
        .warns("--play: `lift` is not");
    desk.banrye("solve board --play U --explain").exits(2);
}

#[test]
fn solve_prints_whole_json_after_an_error() {
    let desk = Desk::new();
    desk.write("bad", format!("{SAMPLE}2\n2 2\n2 6\n"))
        .write("short", format!("{SAMPLE}2\n2 2\n"))
        .write("empty", "");
    for (arguments, answers, cause) in [
        ("bad", 1, "6 is not a tile"),
        ("bad --explain", 1, "6 is not a tile"),
        ("short --play U", 1, "the board ends"),
        ("empty", 0, "empty"),
        ("absent", 0, "cannot be read"),
    ] {
        let report = desk
            .banrye(&format!("solve {arguments} --json"))
            .exits(2)
            .warns(cause)
            .json();
        assert_eq!(report["answers"].as_array().unwrap().len(), answers);
        assert!(report["error"]["message"].as_str().unwrap().contains(cause));
    }
}

#[test]
fn the_reasons_of_built_in_cases_are_in_korean_too() {
    let desk = Desk::new();
    desk.script("zero", "echo 0");
    desk.banrye("test ./zero --problem 12100 --lang ko")
        .exits(1)
        .prints("문제에 나온 예제입니다.");
}

#[test]
fn every_listed_generator_gives_valid_boards_of_the_size_asked_for() {
    let desk = Desk::new();
    for name in each(
        &desk.banrye("gen --list --json").json()["generators"],
        "name",
    ) {
        let boards = desk
            .banrye(&format!("gen --gen {name} --size 7 --count 5 --seed 9"))
            .exits(0)
            .stdout;
        assert_eq!(
            boards.lines().step_by(8).collect::<Vec<_>>(),
            ["7"; 5],
            "{name}"
        );
        desk.write("boards", boards).banrye("solve boards").exits(0);
    }
    desk.banrye("gen --gen nothing").exits(2).warns("needle");
    desk.banrye("gen --size 21").exits(2);
}

#[test]
fn a_drawn_seed_is_printed_and_gives_the_same_cases() {
    let desk = Desk::new();
    let drawn = desk.banrye("gen --count 12").exits(0);
    desk.banrye(&format!(
        "gen --count 12 --out made --seed {}",
        drawn.stderr.trim().strip_prefix("seed: ").unwrap()
    ))
    .exits(0);
    assert_eq!(desk.read_all("made", "input.txt").concat(), drawn.stdout);
    desk.banrye("test reference --cases made")
        .exits(0)
        .prints("12 of 12");
}

#[test]
fn pasted_text_gives_the_references_answers() {
    let desk = Desk::new();
    for row in desk
        .copy("tests/pasted", "pasted")
        .read("pasted/expected.tsv")
        .lines()
        .skip(1)
    {
        let [file, answers, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let outcome = desk.banrye(&format!("add pasted/{file} --out added/{file}"));
        match file {
            "tile-of-one.txt" => drop(outcome.exits(2).warns("line 7, column 1: 1 is not a tile")),
            "wrong-claim.txt" => drop(outcome.exits(0).warns("claims 16")),
            _ => assert_eq!(outcome.exits(0).stderr, "", "{file}"),
        }
        assert_eq!(
            desk.read_all(&format!("added/{file}"), "expected.txt")
                .concat()
                .trim()
                .replace('\n', " "),
            answers,
            "{file}"
        );
    }
}

#[test]
fn a_board_added_twice_is_one_case_that_test_runs_first() {
    let desk = Desk::new();
    desk.shell("cat sample/1.in sample/1.in | banrye add && banrye add sample/1.in")
        .exits(0)
        .prints("already there");
    assert_eq!(
        desk.read_all("counterexamples/12100", "input.txt"),
        [SAMPLE]
    );
    let first_case = |problem| {
        each(
            &desk
                .banrye(&format!("test reference --json --problem {problem}"))
                .json()["programs"][0]["cases"],
            "name",
        )
        .remove(0)
    };
    assert!(
        first_case(12100).starts_with("counterexamples/")
            && first_case(12094).starts_with("sample/")
    );
    desk.shell("echo no board here | banrye add").exits(2);
}

#[test]
fn audit_tells_a_weak_set_from_the_suite() {
    let desk = Desk::new();
    assert!(
        each(
            &desk.banrye("audit --json").exits(0).json()["mistakes"],
            "caught"
        )
        .iter()
        .all(|caught| caught == "true")
    );
    let shown = desk.banrye("audit --cases sample").exits(0).stdout;
    assert!(
        shown
            .lines()
            .any(|line| line.starts_with("merges-twice") && line.contains("missed")),
        "{shown}"
    );
}
