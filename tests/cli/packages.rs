//! Problems from a folder. Shell scripts stand in for its programs wherever their language does not matter.

use crate::support::*;

/// The answer is twice the input.
fn doubling() -> Desk {
    let desk = Desk::new();
    desk.script("p/reference", "read n; echo $((2 * n))")
        .script("p/generator", "echo $(($1 % 1000))")
        .script("p/validator", "read n; [ $n -ge 0 ]");
    desk.write(
        "p/problem.toml",
        "reference = 'reference'\ngenerators = ['generator']\nvalidator = 'validator'\n",
    )
    .write("p/cases/1.in", "4\n");
    desk
}

#[test]
fn the_scaffold_is_a_working_problem_with_several_right_answers() {
    let desk = Desk::new();
    let advice = desk.banrye("init mine").exits(0).stdout;
    desk.write(
        "mine/reference.py",
        desk.read("mine/reference.py") + "# mine\n",
    )
    .banrye("init mine")
    .exits(2)
    .warns("exists already");
    assert!(desk.read("mine/reference.py").ends_with("# mine\n"));
    if has(&["python3"]) {
        desk.banrye("test mine/solutions --problem mine").exits(0);
        desk.banrye(
            "diff reference mine/solutions/accepted/two_pointers.py --problem mine --tests 4",
        )
        .exits(0);
        desk.shell(&format!(
            "{} --seed 1 --tests 200 --no-shrink",
            advice.split_once("Try: ").unwrap().1.trim()
        ))
        .exits(1)
        .prints("positions must be different");
    }
}

#[test]
fn a_slip_in_the_manifest_is_named() {
    let desk = doubling();
    for (text, cause) in [
        ("\ntime_limt = 1", "line 2"),
        (
            "checker = { kind = 'tokens', tolerance = 0.1 }",
            "tolerance",
        ),
        ("checker = { kind = 'float', tolerance = 1e6 }", "below 1"),
        ("checker = { program = 'reference' }", "kind"),
        ("reference = 'absent'", "absent: cannot be read"),
        (
            "\nchecker = 'flaot'",
            "line 2: `checker`: \"flaot\" is neither",
        ),
        ("time_limit = -1", "a time limit"),
        ("format = 2", "format 1"),
        ("name = '../up'", "`name`"),
    ] {
        desk.write("p/problem.toml", text)
            .banrye("test reference --problem p")
            .exits(2)
            .warns("problem.toml")
            .warns(cause);
    }
    desk.banrye("test reference --problem sample")
        .exits(2)
        .warns("not a problem folder");
}

#[test]
fn each_checker_kind_judges_by_its_own_rules() {
    let desk = Desk::new();
    desk.write("p/cases/1.in", "in\n")
        .write("p/cases/1.ans", "1 2\n");
    desk.script(
        "p/testlib",
        "[ $(cat $1) = in ] && cmp -s $2 $3 && exit 0; grep -q nan $2 && exit 2; exit 1",
    );
    desk.script(
        "p/kattis",
        "[ $(cat $1) = in ] && cmp -s - $2 && exit 42; echo not this > $3judgemessage.txt; exit 43",
    );
    for (checker, verdicts) in [
        ("kind = 'tokens'", ["AC", "AC", "WA", "WA"]),
        ("kind = 'exact'", ["AC", "PE", "WA", "WA"]),
        ("kind = 'float', tolerance = 0.01", ["AC", "AC", "AC", "WA"]),
        (
            "kind = 'testlib', program = 'testlib'",
            ["AC", "WA", "WA", "PE"],
        ),
        (
            "kind = 'kattis', program = 'kattis'",
            ["AC", "WA", "WA", "WA"],
        ),
    ] {
        desk.write("p/problem.toml", format!("checker = {{ {checker} }}"));
        let report = desk.banrye(r#"test 'cmd:echo 1 2' 'cmd:echo "1  2"' 'cmd:echo 1.001 2' 'cmd:echo nan 2' --problem p --json"#).json();
        assert_eq!(each(&report["programs"], "verdict"), verdicts, "{checker}");
        assert_eq!(
            report.to_string().contains("not this"),
            checker.contains("kattis")
        );
    }
}

#[test]
fn a_failing_program_of_the_problem_is_the_judges_failure_and_the_input_is_kept() {
    for (file, body, checker) in [
        ("reference", "exit 1", ""),
        ("generator", "echo -5", ""),
        ("validator", "kill -SEGV $$", ""),
        ("checker", "exit 3", "testlib"),
        ("checker", "exit 1", "testlib"),
        ("checker", "exit 0", "kattis"),
    ] {
        let desk = doubling();
        if file == "checker" {
            desk.write(
                "p/problem.toml",
                format!(
                    "{}checker = {{ kind = '{checker}', program = 'checker' }}",
                    desk.read("p/problem.toml")
                ),
            );
        }
        desk.script(&format!("p/{file}"), body)
            .script("right", "read n; echo $((n + n))");
        let outcome = desk
            .banrye("stress ./right --problem p --seed 1")
            .exits(3)
            .warns(&format!("the {file} p/{file} failed"))
            .warns("The input is kept");
        assert_eq!(
            (
                outcome.stdout.as_str(),
                desk.read_all("counterexamples/p/unjudged", "input.txt")
                    .len()
            ),
            ("", 1)
        );
        desk.banrye("test ./right --problem p")
            .exits(if file == "generator" { 0 } else { 3 });
    }
}

#[test]
fn a_counterexample_is_shrunk_to_the_least_valid_input_and_run_again() {
    let desk = doubling();
    desk.script("p/generator", "echo $1")
        .script("small", "read n; echo $((n < 10 ? 2 * n : 0))");
    assert_eq!(
        desk.banrye("stress ./small --problem p --seed 1 --json")
            .exits(1)
            .json()["counterexample"]["input"],
        "10\n"
    );
    assert_eq!(
        each(
            &desk.banrye("test ./small --problem p --json").json()["programs"][0]["cases"],
            "verdict"
        ),
        ["WA", "AC"]
    );
    desk.write("p/cases/2.in", "-1")
        .banrye("test reference --problem p")
        .exits(2)
        .prints("2.in: the validator");
}

#[test]
fn with_no_generator_a_large_input_is_shrunk_through_its_format() {
    let desk = Desk::new();
    let numbers = Vec::from_iter((0..3000).map(|place| (place * 37 % 1000 + 1).to_string()));
    desk.write("big.txt", format!("3000\n{}\n", numbers.join(" ")))
        .script(
            "valid",
            "read n; read line; set -- $line; [ $n = $# -a $n -ge 1 ]",
        )
        .script("wrong", "read n; grep -qw 777 && echo no || echo $n");
    let report = desk
        .banrye("shrink ./wrong big.txt --reference 'cmd:head -n1' --validator ./valid --json")
        .exits(1)
        .json();
    assert_eq!(report["counterexample"]["input"], "1\n777\n");
}

#[test]
fn two_programs_and_a_generator_need_no_problem_and_neither_is_blamed() {
    let desk = doubling();
    desk.shell("cp p/reference double").exits(0);
    let find = &desk
        .banrye("diff ./double cmd:cat --generator p/generator --seed 1 --json")
        .exits(1)
        .json()["counterexample"];
    assert!(find["expected"].is_null());
    assert_eq!(each(&find["runs"], "verdict"), ["null", "null"]);
    desk.banrye("diff p/reference p/reference --generator p/generator --tests 9")
        .exits(0);
    desk.banrye("diff p/reference p/reference --generator absent.py")
        .exits(2);
}

#[test]
fn a_testcase_ac_folder_works_as_it_stands() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    let write = |name: &str, text: &str| desk.write(&format!("repo/testcase/boj/1/{name}"), text);
    let script = |name: &str, body: &str| desk.script(&format!("repo/testcase/boj/1/{name}"), body);
    desk.write("repo/third_party/testlib/testlib.h", "#include <cstdio>\n");
    write(
        "metadata.yaml",
        "title: Doubling\ntimeLimitMs: 1500\nmemoryLimitMb: 128\n",
    );
    write(
        "validator.cpp",
        "#include \"testlib.h\"\nint main() { int n; return std::scanf(\"%d\", &n) != 1; }",
    );
    write("sample_1.in", "1\n");
    write("sample_1.out", "2\n");
    write("testcase_2.txt", "2\n");
    script("correct_a.sh", "read n; echo $((2 * n))");
    script("rejected.sh", "read n; echo $((n + 1))");
    script("singlegen_big.sh", "echo 500");
    script("generator_one.sh", "echo $(($1 % 100))");
    let report = desk
        .shell("cd repo/testcase/boj/1; banrye test correct* rejected* --problem . --json")
        .exits(1)
        .json();
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "WA"]);
    assert_eq!(
        each(&report["programs"][0]["cases"], "name"),
        ["sample_1.in", "singlegen_big.sh", "testcase_2.txt"]
    );

    desk.shell("mv repo/testcase/boj/1 moved").exits(0);
    desk.banrye("stress reference --problem moved --tests 3")
        .exits(3)
        .warns("--testlib");
    desk.banrye(
        "stress moved/rejected.sh --problem moved --testlib repo/third_party/testlib --no-shrink",
    )
    .exits(1);
    desk.write(
        "moved/metadata.yaml",
        "isSpecialJudge: true\ntimeLimitMs: 0",
    )
    .write("moved/testlib.h", "#include <cstdio>\n");
    desk.banrye("test moved/rejected.sh --problem moved")
        .exits(3)
        .warns("several right answers");
}

#[test]
fn kattis_packages_work_in_both_formats() {
    let desk = Desk::new();
    for (name, yaml, group, flags) in [
        (
            "legacy",
            "validator_flags: float_tolerance 0.1",
            "testdata.yaml",
            "output_validator_flags: case_sensitive",
        ),
        (
            "new",
            "problem_format_version: 2025-09\nlimits:\n  time_limit: 1.5",
            "test_group.yaml",
            "output_validator_args: [case_sensitive, float_tolerance, 0.1]",
        ),
    ] {
        let at = |file: &str| format!("{name}/{file}");
        desk.write(&at("problem.yaml"), yaml)
            .write(&at(&format!("data/secret/{group}")), flags)
            .script(&at("input_validators/any"), "exit 42");
        desk.write(&at("data/sample/1.in"), "")
            .write(&at("data/sample/1.ans"), "yes 1.05")
            .write(&at("data/secret/g/1.in"), "")
            .write(&at("data/secret/g/1.ans"), "Yes 1");
        desk.script(
            &at("submissions/accepted/whole/build"),
            "echo 'echo Yes 1.05' > made",
        )
        .script(&at("submissions/accepted/whole/run"), "sh \"${0%/*}/made\"");
        desk.script(&at("submissions/wrong_answer/shouts"), "echo YES 1.05");
        let report = desk
            .banrye(&format!("test {name}/submissions --problem {name} --json"))
            .exits(1)
            .json();
        assert_eq!(each(&report["programs"], "verdict"), ["AC", "WA"]);
        assert_eq!(
            each(&report["programs"][1]["cases"], "verdict"),
            ["AC", "WA"]
        );
    }
    desk.script("legacy/output_validators/any/run", "exit 42")
        .write("legacy/problem.yaml", "validation: custom");
    desk.script(
        "new/output_validator/run",
        "[ $4 = case_sensitive ] || [ $# = 3 ] && exit 42",
    );
    for name in ["legacy", "new"] {
        desk.banrye(&format!("test {name}/submissions --problem {name}"))
            .exits(0);
    }
}

#[test]
fn multi_pass_and_scored_problems_are_refused() {
    let desk = Desk::new();
    for (yaml, kind) in [
        ("type: scoring", "scored"),
        ("type: [pass-fail, multi-pass]", "multi-pass"),
    ] {
        desk.write("p/problem.yaml", yaml)
            .banrye("test reference --problem p")
            .exits(2)
            .warns(&format!("{kind} problems are not supported"));
    }
}

#[test]
fn a_kind_alone_or_a_program_alone_names_a_checker() {
    let desk = Desk::new();
    desk.write("p/1.in", "")
        .write("p/1.ans", "0.5")
        .script("p/any", "exit 0");
    for (key, code) in [
        ("checker = 'float'", 0),
        ("tolerance = 1e-6", 0),
        ("checker = 'any'", 0),
        ("checker = 'exact'", 1),
        ("checker = 3", 2),
    ] {
        desk.write("p/problem.toml", key)
            .banrye("test 'cmd:echo 0.5000001' --problem p")
            .exits(code);
    }
}

#[test]
fn generator_seeds_are_scattered() {
    let desk = doubling();
    // Like a simple engine, this draws the same first number for neighbouring seeds.
    desk.script("p/generator", "echo $(($1 / 214748365))");
    let drawn = desk
        .banrye("gen --problem p --seed 1 --count 60")
        .exits(0)
        .stdout;
    assert!(('0'..='9').all(|digit| drawn.contains(digit)), "{drawn}");
}

#[test]
fn a_generator_that_does_not_follow_its_seed_is_named_and_promises_no_replay() {
    let desk = doubling();
    let outcome = desk
        .banrye("stress cmd:true --problem p --seed 1 --no-shrink")
        .exits(1)
        .prints("Replay");
    assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
    for (body, cause) in [
        ("echo 7", "ignores its seed"),
        ("od -An -N3 -tu4 /dev/urandom", "is not deterministic"),
    ] {
        desk.script("p/generator", body);
        let outcome = desk
            .banrye("stress cmd:true --problem p --seed 1 --no-shrink")
            .exits(1)
            .warns(cause);
        assert!(!outcome.stdout.contains("Replay"), "{}", outcome.stdout);
    }
}

#[test]
fn a_generator_that_fails_midway_leaves_whole_json_and_spoils_no_counterexample() {
    let desk = doubling();
    desk.script("p/generator", "[ $(($1 % 7)) != 0 ] && echo $(($1 % 1000))");
    let report = desk
        .banrye("gen --problem p --seed 1 --count 99 --json")
        .exits(3)
        .json();
    assert!(report["inputs"][0].is_string() && report["error"].is_object());
    desk.banrye("stress cmd:true --problem p --seed 1").exits(1);
}

#[test]
fn testcase_ac_counts_leading_spaces_and_gives_bonuses_only_for_baekjoon() {
    let desk = Desk::new();
    for folder in ["testcase/boj/1", "testcase/koi/2020/1"] {
        desk.write(
            &format!("{folder}/metadata.yaml"),
            "timeLimitMs: 100\nmemoryLimitMb: 32",
        )
        .write(&format!("{folder}/a.in"), "")
        .write(&format!("{folder}/a.out"), " *\n**\n");
    }
    let report = desk
        .banrye(r#"test 'cmd:echo " * **"' 'cmd:echo "* **"' --problem testcase/boj/1 --json"#)
        .json();
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "PE"]);
    desk.write(
        "forty.rs",
        r#"fn main() { std::hint::black_box(vec![1u8; 38 << 20]); println!(" *\n**"); }"#,
    );
    desk.banrye("test forty.rs --problem testcase/boj/1")
        .exits(0);
    desk.banrye("test forty.rs --problem testcase/koi/2020/1")
        .exits(1)
        .prints("MLE");
}
