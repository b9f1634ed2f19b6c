//! Problems made of samples and flags, and how a command chooses its problem.

use crate::support::*;

const SUM: &str = "read n; read line; s=0; for a in $line; do s=$((s + a)); done; echo $s";

/// Samples of "add up N numbers", as `oj` leaves them.
fn samples_in(desk: &Desk, folder: &str) {
    for (name, input, answer) in [
        ("sample-1", "3\n1 5 2\n", "8\n"),
        ("sample-2", "5\n7 1 9 3 3\n", "23\n"),
    ] {
        desk.write(&format!("{folder}/{name}.in"), input)
            .write(&format!("{folder}/{name}.out"), answer);
    }
}

/// `wrong` passes the samples, but leaves out any 4.
fn summing() -> Desk {
    let desk = Desk::new();
    samples_in(&desk, "test");
    desk.script("right", SUM)
        .script("wrong", &SUM.replace("s + a", "s + (a == 4 ? 0 : a)"));
    desk
}

/// The name of the problem that `test` chooses.
fn chosen(desk: &Desk, arguments: &str) -> String {
    let outcome = desk
        .banrye(&format!("test --json --fail-fast {arguments}"))
        .warns("problem: ");
    outcome.json()["problem"].as_str().unwrap().to_owned()
}

#[test]
fn the_first_rule_that_applies_chooses_the_problem() {
    let desk = Desk::new();
    desk.script("a", "echo 8")
        .script("my2048", "echo 16")
        .script("correct", "echo 16");
    assert_eq!(chosen(&desk, "./a --cases sample"), "12100");
    samples_in(&desk, "tests");
    assert_eq!(chosen(&desk, "./a"), "work");
    assert_eq!(chosen(&desk, "./a --cases sample"), "12100");
    assert_eq!(chosen(&desk, "./my2048 --cases sample"), "12100");
    assert_eq!(
        chosen(&desk, "./my2048 --cases sample --reference ./correct"),
        "work"
    );
    desk.write("problem.toml", "name = 'here'");
    assert_eq!(chosen(&desk, "./my2048"), "here");
}

#[test]
fn samples_are_found_in_each_usual_place() {
    for (folder, arguments) in [
        ("test", "./right"),
        (".", "./right"),
        ("given", "./right --cases given"),
        ("far/test", "far/right"),
    ] {
        let desk = Desk::new();
        samples_in(&desk, folder);
        desk.script("right", SUM).script("far/right", SUM);
        let report = desk
            .banrye(&format!("test {arguments} --json"))
            .exits(0)
            .json();
        assert_eq!(
            each(&report["programs"][0]["cases"], "name"),
            ["sample-1", "sample-2"]
        );
    }
}

#[test]
fn a_compiled_a_out_is_no_answer() {
    let desk = Desk::new();
    samples_in(&desk, ".");
    desk.script("right", SUM)
        .write("a.in", "1\n5\n")
        .write("a.out", "\x7fELF\0");
    desk.banrye("test ./right")
        .exits(0)
        .warns("left out")
        .warns("a.in");
}

#[test]
fn one_board_makes_the_others_bad_cases_but_a_lone_tile_does_not() {
    let desk = summing();
    desk.write("test/3.in", "1\n4\n").write("test/3.out", "4\n");
    desk.banrye("test ./right").exits(0);
    desk.write("test/4.in", SAMPLE).write("test/4.out", "16\n");
    desk.banrye("test reference --cases test")
        .exits(2)
        .warns("12100");
}

#[test]
fn a_search_beside_other_samples_asks_for_a_reference() {
    let desk = summing();
    desk.banrye("stress ./wrong --tests 5")
        .exits(0)
        .prints("--reference");
    desk.banrye("stress ./wrong --reference absent.py")
        .exits(2)
        .warns("absent.py");
    desk.banrye("test ./wrong --problem 12100 --tolerance 0.1")
        .exits(2)
        .warns("built-in");
}

#[test]
fn samples_and_a_reference_are_enough_for_a_tiny_counterexample() {
    let desk = summing();
    let outcome = desk.banrye("stress ./wrong --reference ./right --seed 1 --tests 200 --json");
    let report = outcome.exits(1).json();
    let found = &report["counterexample"];
    assert!(
        found["input"].as_str().unwrap().len() <= "3\n1 1 4\n".len(),
        "{found}"
    );
    assert_eq!(found["validated"], false);
    desk.banrye("test ./wrong").exits(0);
}

#[test]
fn a_validated_counterexample_is_run_again_only_for_its_own_problem() {
    let desk = summing();
    desk.script("valid", "read n; read line; set -- $line; [ $n = $# -a $n -ge 1 -a $n -le 9 ] || exit 1; for a; do [ $a -ge 1 -a $a -le 9 ] || exit 1; done");
    let outcome = desk.banrye(
        "stress ./wrong --reference ./right --validator ./valid --seed 1 --tests 200 --json",
    );
    assert_eq!(outcome.exits(1).json()["counterexample"]["input"], "1\n4\n");
    desk.banrye("test ./wrong").exits(1);
    // Another problem of the same contest, in the same folder.
    desk.script("generator", "echo $(($1 % 9))")
        .banrye("stress cmd:true --reference cmd:cat --generator ./generator --seed 1")
        .exits(1)
        .warns("to the sample");
    desk.banrye("test ./right").exits(0);
}

#[test]
fn a_reference_that_fails_the_samples_blames_no_one() {
    summing()
        .banrye("stress ./right --reference 'cmd:echo 0' --tests 5")
        .exits(3)
        .warns("sample-1.in");
}

#[test]
fn an_unvalidated_input_that_the_reference_cannot_answer_is_skipped() {
    let desk = summing();
    desk.script(
        "picky",
        &format!("{SUM}; case \" $line \" in *' 4 '*) exit 1;; esac"),
    )
    .banrye("stress ./wrong --reference ./picky --seed 1 --tests 40")
    .exits(0);
}

#[test]
fn with_nothing_to_infer_from_it_says_what_to_write() {
    Desk::new()
        .banrye("stress cmd:cat --reference cmd:cat")
        .exits(2)
        .warns("--generator")
        .warns("input_format = ");
}

#[test]
fn a_stated_format_must_parse_and_fit_a_sample() {
    let desk = summing();
    for (format, cause) in [
        ("n\na[m]", "line 2 of the format"),
        ("n m\na[n]", "fits no sample"),
    ] {
        desk.write("problem.toml", format!("input_format = '''\n{format}\n'''"));
        desk.banrye("test ./right")
            .exits(2)
            .warns("problem.toml")
            .warns(cause);
    }
}

#[test]
fn stated_bounds_expose_a_short_array_though_the_reference_is_too_slow() {
    let desk = summing();
    let format = "n\na[n]\n1 <= n <= 500\n1 <= a <= 9";
    desk.write(
        "problem.toml",
        format!(
            "reference = 'slow'\ngenerators = ['generator']\ninput_format = '''\n{format}\n'''"
        ),
    )
    .script("generator", "echo 2; echo 1 $(($1 % 9 + 1))")
    .script("slow", &format!("{SUM}; while [ $n -gt 100 ]; do :; done"))
    .script("short", &format!("{SUM}; [ $n -lt 400 ]"));
    let search = |flags| {
        desk.banrye(&format!(
            "stress ./short --seed 1 --tests 60 --no-shrink --json {flags}"
        ))
        .exits(1)
        .json()["counterexample"]
            .clone()
    };
    let found = search("-j 1");
    assert!(found["input"].as_str().unwrap().starts_with("500\n") && found["expected"].is_null());
    assert_eq!(found["runs"][0]["verdict"], "RE");
    assert_eq!(search("-j 3"), found);
    for command in [
        "stress ./short --gen generator",
        "diff ./slow ./right",
        "stress reference",
    ] {
        desk.banrye(&format!("{command} --seed 1 --tests 27"))
            .exits(0);
    }
}

#[test]
fn rounding_and_letter_case_are_named_with_the_flag_that_accepts_them() {
    let desk = Desk::new();
    desk.write("1.in", "x").write("1.ans", "YES 0.333333333\n");
    for (output, flag) in [
        ("YES 0.3333333", "--tolerance 1e-6"),
        ("yes 0.333333333", "--ignore-case"),
    ] {
        desk.banrye(&format!("test 'cmd:echo {output}'"))
            .exits(1)
            .prints(flag);
        desk.banrye(&format!("test 'cmd:echo {output}' {flag}"))
            .exits(0);
    }
    desk.script("lenient", "grep -q . $2")
        .banrye("test 'cmd:echo no' --checker ./lenient")
        .exits(0);
}

#[test]
fn a_pasted_input_is_answered_by_the_reference_or_by_the_text() {
    let desk = summing();
    desk.write("bare.txt", "2\r\n4 4")
        .banrye("add bare.txt")
        .exits(2)
        .warns("--reference");
    desk.banrye("add bare.txt --reference ./right --validator cmd:false")
        .exits(2)
        .warns("rejects it");
    desk.write("post.txt", "예제 입력 1\n1\n4\n예제 출력 1\n4\n")
        .banrye("add post.txt")
        .exits(0);
    desk.banrye("add bare.txt --reference ./right").exits(0);
    assert_eq!(
        desk.read_all("counterexamples", "expected.txt"),
        ["4\n", "8\n"]
    );
    let report = desk.banrye("test ./wrong --json").exits(1).json();
    assert_eq!(
        each(&report["programs"][0]["cases"], "verdict"),
        ["WA", "WA", "AC", "AC"]
    );
}

#[test]
fn a_number_is_looked_up_in_the_archive_and_then_among_fetched_problems() {
    let desk = Desk::new();
    let (archive, data) = (desk.path("archive"), desk.path("data"));
    let desk = desk
        .with("BANRYE_ARCHIVE", archive)
        .with("BANRYE_DATA", data);
    desk.banrye("test cmd:true --problem 1753")
        .exits(2)
        .warns("banrye fetch 1753");
    for (folder, answer) in [
        ("data/fetched/testcase/boj/1753", 1),
        ("archive/testcase/boj/1753", 2),
        ("1753", 3),
    ] {
        desk.script(&format!("{folder}/correct"), &format!("echo {answer}"))
            .write(&format!("{folder}/1.in"), "");
        desk.banrye(&format!("test 'cmd:echo {answer}' --problem 1753"))
            .exits(0);
    }
}

#[test]
fn generated_cases_that_nothing_vouches_for_never_give_a_plain_wrong_answer() {
    let desk = summing();
    let listed = desk.banrye("gen --list --json").exits(0).json();
    assert!(
        listed["input_format"]
            .as_str()
            .unwrap()
            .starts_with("n\na[n]\n"),
        "{listed}"
    );
    desk.banrye("gen --reference ./right --seed 1 --count 30 --out counterexamples/work")
        .exits(0);
    desk.banrye("test ./wrong").exits(0).prints("not validated");
}

#[test]
fn a_samples_answer_stands_if_the_brute_force_is_too_slow_for_it() {
    let desk = summing();
    desk.script("slow", &format!("{SUM}; while [ $n -gt 3 ]; do :; done"));
    let report = desk
        .banrye("test ./right --reference ./slow --json")
        .exits(0)
        .json();
    assert_eq!(
        each(&report["programs"][0]["cases"], "verdict"),
        ["AC", "AC"]
    );
}

#[test]
fn beside_other_samples_a_search_is_for_2048_only_if_the_program_is() {
    let desk = summing();
    let report = desk
        .banrye("stress 'cmd:echo 16' --seed 1 --no-shrink --json")
        .exits(1)
        .json();
    assert_eq!(report["problem"], "12100");
    desk.banrye("stress ./right --tests 5")
        .exits(0)
        .prints("compared no answers");
    desk.banrye("solve sample/1.in").exits(0).prints("16");
}

#[test]
fn part_of_the_marks_is_no_pass() {
    let desk = summing();
    for (message, code) in [
        ("partially correct (0)", 0),
        ("partially correct (50)", 50),
        ("points 0", 7),
    ] {
        desk.script(
            "check",
            &format!("cmp -s $2 $3 && exit; echo '{message}' >&2; exit {code}"),
        );
        desk.banrye("test 'cmd:echo 1' --checker ./check")
            .exits(1)
            .prints(message);
    }
}

#[test]
fn watch_sees_a_new_sample() {
    let desk = Desk::new();
    samples_in(&desk, ".");
    desk.script("right", SUM).write("log", "");
    let running = desk.start_shell("exec \"$0\" test ./right --watch > log 2>&1");
    wait_until("it has run", || desk.read("log").contains("2 of 2"));
    desk.write("3.in", "1\n5\n").write("3.out", "5\n");
    wait_until("it has run again", || desk.read("log").contains("3 of 3"));
    running.signal(rustix::process::Signal::INT).exits(130);
}
