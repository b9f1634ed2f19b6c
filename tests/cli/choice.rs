//! How a command with no `--problem` chooses its problem, and which samples it finds.

use std::io::Write;

use crate::support::*;

const ADD: &str = "read a b; echo $((a + b))";
/// A solution of 2048 that never merges.
const LARGEST: &str = "read n; tr ' ' '\\n' | sort -n | tail -1";

fn cases_of(desk: &Desk, arguments: &str) -> Vec<String> {
    let report = desk
        .banrye(&format!("test --json {arguments}"))
        .exits(0)
        .json();
    each(&report["programs"][0]["cases"], "name")
}

fn problem_of(desk: &Desk, arguments: &str) -> String {
    let report = desk.banrye(&format!("{arguments} --json")).json();
    report["problem"].as_str().unwrap().to_owned()
}

#[test]
fn with_no_evidence_there_is_no_verdict_and_nothing_is_saved() {
    let desk = Desk::new();
    desk.script("2048A", "read n; echo $n")
        .script(
            "sum",
            "read n; tr ' ' '\\n' | awk '{s += $1} END {print s}'",
        )
        .write("data/7.in", "1 2\n");
    for command in [
        "test ./2048A",
        "stress ./sum",
        "stress cmd:cat",
        "diff ./sum ./2048A",
    ] {
        desk.banrye(command)
            .exits(2)
            .warns("printed")
            .warns("--problem 12100")
            .warns("data");
    }
    assert!(desk.files("counterexamples").is_empty());
    if has(&["python3"]) {
        desk.write("a.py", "\na, b = map(int, input().split())\n")
            .banrye("stress a.py")
            .exits(2)
            .warns("a.py:2: ");
    }
}

#[test]
fn a_wrong_solution_of_2048_is_known_by_its_name_or_its_tiles() {
    let desk = Desk::new();
    desk.script("main", LARGEST)
        .script("noisy", &format!("echo debug 1; {LARGEST}; echo took 3"))
        .script("boj_12100", "exit 1")
        .script("12094/main", "exit 1")
        .script("20121004", "exit 1");
    // A generator that does not exist ends the search as soon as the problem is chosen.
    let choose = |program| {
        desk.banrye(&format!("stress ./{program} --gen absent"))
            .exits(2)
    };
    for (program, problem) in [
        ("main", "12100"),
        ("noisy", "12100"),
        ("boj_12100", "12100"),
        ("12094/main", "12094"),
    ] {
        choose(program).warns(&format!("problem: {problem}"));
    }
    choose("20121004").warns("no verdict");
    // Another problem's samples are left over in the folder.
    desk.write("1.in", "1 2\n").write("1.out", "3\n");
    choose("main").warns("problem: 12100");
    // The program's own wrong answer was once redirected to a file.
    desk.shell("rm 1.in 1.out").exits(0);
    desk.write("input.txt", SAMPLE).write("output.txt", "8\n");
    choose("main").warns("problem: 12100");
}

#[test]
fn samples_that_a_program_passes_are_its_problem_whatever_they_look_like() {
    let desk = Desk::new();
    desk.script("12100", LARGEST)
        .write("1.in", "2\n2 2\n2 2\n")
        .write("1.out", "2\n");
    assert_eq!(cases_of(&desk, "./12100"), ["1"]);
}

#[test]
fn in_a_class_the_majority_decides() {
    let desk = Desk::new();
    desk.script("class/a/main", LARGEST)
        .script("class/b/main", "exit 1")
        .script("class/c/main", "exit 1")
        .write("class/b/1.in", "")
        .write("class/b/1.out", "");
    desk.banrye("test class").exits(2).warns("--problem");
    desk.script("class/c/main", LARGEST)
        .write("no-boards/1.in", "x");
    assert_eq!(problem_of(&desk, "test class --cases no-boards"), "12100");
}

#[test]
fn samples_are_read_in_the_layouts_that_tools_write() {
    for (input, answer, name) in [
        ("in1.txt", "ans1.txt", "in1"),
        ("a_input0.txt", "a_output0.txt", "a_input0"),
        ("sample_input.txt", "sample_output.txt", "sample_input"),
        ("input.txt", "output.txt", "input"),
        ("tests/01/SUM.INP", "tests/01/SUM.OUT", "01/SUM"),
        ("in/example_00.in", "out/example_00.out", "example_00"),
        ("in/1.in", "out/1.ans", "1"),
        ("input/input00.txt", "output/output00.txt", "input00"),
        ("test/sum.in.1a", "test/sum.out.1a", "sum.in.1a"),
    ] {
        let desk = Desk::new();
        desk.script("a", ADD)
            .write(input, "1\u{a0}2\n")
            .write(answer, "3\u{a0}\n");
        assert_eq!(cases_of(&desk, "./a"), [name]);
    }
}

#[test]
fn samples_are_read_from_a_zip_and_from_cph() {
    let desk = Desk::new();
    desk.script("a", ADD)
        .write("some.zip", zip(&[("top/1.in", "1 2"), ("top/1.ans", "3")]));
    assert_eq!(cases_of(&desk, "./a --cases some.zip"), ["1"]);
    desk.write("broken.zip", "PK")
        .banrye("test ./a --cases broken.zip")
        .exits(2)
        .warns("broken.zip: cannot be unpacked");
    let stored = r#"{"name": "A", "url": "", "tests": [{"id": 1, "input": "1 2", "output": "3"}]}"#;
    desk.write(".cph/.a_0f.prob", stored)
        .write(".cph/.b_0f.prob", stored.replace('3', "4"));
    assert_eq!(cases_of(&desk, "./a"), ["sample-1"]);
    assert!(desk.is_tidy());
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    // As in Polygon's zips, each size comes after its file.
    let mut zip = zip::ZipWriter::new_stream(Vec::new());
    for (name, text) in files {
        let options = zip::write::SimpleFileOptions::default().unix_permissions(0o755);
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_program_gets_the_samples_that_are_named_after_it() {
    let desk = Desk::new();
    desk.script("a", ADD)
        .script("b", "cat")
        .script("c", "echo 0")
        .script("wrong_a", "echo 3");
    desk.write("A_1.in", "1 2\n")
        .write("A_1.ans", "3\n")
        .write("b_1.in", "x\n")
        .write("b_1.ans", "x\n");
    assert_eq!(cases_of(&desk, "./a"), ["A_1"]);
    desk.banrye("test ./c")
        .exits(2)
        .warns("named after other programs");
    desk.banrye("test ./a ./c").exits(2).prints("1 not judged");
    let report = desk.banrye("test ./a ./b ./c --json").exits(2).json();
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "AC", "null"]);
    // A counterexample of one problem is no case of the other.
    desk.banrye("stress ./wrong_a --reference ./a --validator cmd:true --seed 1 --tests 20")
        .exits(1);
    assert_eq!(cases_of(&desk, "./b"), ["b_1"]);
}

#[test]
fn the_problem_folder_that_holds_a_program_wins() {
    let desk = Desk::new();
    desk.write("problem.toml", "name = 'outer'")
        .write("A/problem.toml", "name = 'inner'")
        .write("A/test/1.in", "1 2\n")
        .script("A/solutions/accepted/a", ADD)
        .script("A/brute", ADD);
    assert_eq!(
        problem_of(&desk, "test A/solutions/accepted/a --reference A/brute"),
        "inner"
    );
}

#[test]
fn a_file_that_a_program_writes_is_no_answer() {
    for (file, text) in [
        ("sum.py", "import sys\nsys.stdout = open('sum.out', 'w')"),
        (
            "sum.cpp",
            "#define TASK \"sum\"\nfreopen(TASK \".out\", \"w\", stdout);",
        ),
        ("run.sh", "./a < sum.in > sum.out"),
    ] {
        let desk = Desk::new();
        desk.write("sum.in", "1 2\n")
            .write("sum.out", "5\n")
            .write(file, text);
        desk.script("a", "echo 5").script("brute", ADD);
        desk.banrye("test ./a")
            .exits(2)
            .warns(&format!("since {file} writes it"));
        desk.banrye("test ./a --reference ./brute").exits(1);
    }
}

#[test]
fn a_pasted_page_gives_a_folder_its_samples() {
    let desk = Desk::new();
    desk.script("a", ADD)
        .script("wrong", "read a b; echo $((a + 5))");
    desk.write(
        "page.txt",
        "Examples\nInputCopy\n4 5\nOutputCopy\n9\nNote\nIt is the sum.",
    );
    desk.banrye("add page.txt").exits(0);
    assert_eq!(cases_of(&desk, "./a").len(), 1);
    desk.banrye("stress ./wrong --reference ./a --seed 1 --tests 50")
        .exits(1);
}

#[test]
fn another_judges_settings_are_said_to_be_unread() {
    let desk = Desk::new();
    desk.script("a", ADD)
        .write("data/1.in", "1 2\n")
        .write("data/1.out", "3\n")
        .write("data/config.yaml", "time: 1s");
    desk.banrye("test ./a --cases data")
        .exits(0)
        .warns("config.yaml is not read");
}

#[test]
fn a_language_bonus_belongs_to_its_judge() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("cases/1.in", "")
        .write("cases/1.out", "1")
        .write("a.py", "x = b'a' * (50 << 20)\nprint(1)");
    for (heading, code) in [
        ("# https://www.acmicpc.net/problem/1000", 0),
        ("# A\n# https://codeforces.com/contest/1/problem/A", 1),
        ("language_bonus = false", 1),
    ] {
        desk.write("problem.toml", format!("{heading}\nmemory_limit = 40"));
        desk.banrye("test a.py").exits(code);
    }
}
