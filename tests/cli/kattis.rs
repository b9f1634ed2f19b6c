//! Kattis and ICPC packages, as their specification has them.

use crate::support::*;

const NEW: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n";

/// The package `p`, whose one answer is `1 2`.
fn package(yaml: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", yaml)
        .write("p/data/secret/1.in", "3\n")
        .write("p/data/secret/1.ans", "1 2\n");
    desk
}

fn test_right(desk: &Desk) -> Outcome {
    desk.banrye("test 'cmd:echo 1 2' --problem p")
}

#[test]
fn every_published_version_is_read_and_no_other() {
    for (version, code) in [
        ("legacy-icpc", 0),
        ("2023-07", 0),
        ("2023-07-draft", 0),
        ("2025-09", 0),
        ("2031-01", 2),
    ] {
        test_right(&package(&format!("problem_format_version: {version}"))).exits(code);
    }
}

#[test]
fn files_with_names_that_the_format_forbids_are_not_there() {
    let desk = package(NEW);
    for name in [".old/1", "1 (copy)", "-x/1", "그룹/1"] {
        desk.write(&format!("p/data/secret/{name}.in"), "")
            .write(&format!("p/data/secret/{name}.ans"), "9");
    }
    desk.write("p/data/secret/input.txt", "")
        .write("p/data/secret/1.out", "9")
        .write("p/data/sample/1.interaction", "")
        .write("p/include/.gitkeep", "")
        .script("p/input_validators/old~", "exit 43");
    let outcome = desk
        .banrye("test 'cmd:echo 1 2' --problem p --json")
        .exits(0)
        .warns("1 (copy).in is ignored");
    assert_eq!(
        each(&outcome.json()["programs"][0]["cases"], "name"),
        ["secret/1"]
    );
}

#[test]
fn a_vertical_tab_is_whitespace() {
    let desk = package(NEW);
    desk.script("tabs", r"printf '1\v2\f'")
        .banrye("test ./tabs --problem p")
        .exits(0);
}

#[test]
fn an_answer_file_need_not_be_an_output_but_the_references_output_must() {
    let desk = package(NEW);
    desk.write("p/data/secret/1.ans", "").script(
        "p/output_validator/run",
        "read a; [ \"$a\" = ok ] && exit 42; echo it is off > $3teammessage.txt; exit 43",
    );
    test_right(&desk).exits(1).prints("it is off");
    desk.script("p/submissions/accepted/ok", "echo ok");
    test_right(&desk).exits(1);
    desk.script("p/submissions/accepted/ok", "true");
    test_right(&desk)
        .exits(3)
        .warns("rejects the expected answer itself");
}

#[test]
fn all_legacy_output_validators_must_accept_unless_a_group_names_one() {
    let desk = package("validation: custom\nvalidator_flags: common");
    desk.script("p/output_validators/easy.sh", "exit 42")
        .script(
            "p/output_validators/picky.sh",
            "[ \"$4 $5\" = 'common 1e-4' ] && exit 42; exit 43",
        );
    for (flags, code) in [
        ("", 1),
        ("'1e-4'", 0),
        ("easy", 0),
        ("{name: picky, flags: '1e-4'}", 0),
        ("{name: picky}", 1),
        ("{name: absent}", 2),
    ] {
        desk.write(
            "p/data/secret/testdata.yaml",
            format!("output_validator_flags: {flags}"),
        );
        test_right(&desk).exits(code);
    }
}

#[test]
fn an_input_validator_gets_the_arguments_under_its_name() {
    let desk = package(NEW);
    desk.script(
        "p/input_validators/range.sh",
        "read n; [ $n -le $1 ] && exit 42",
    )
    .script("p/input_validators/other.sh", "[ $# = 0 ] && exit 42");
    for (settings, code) in [
        ("input_validator_flags: {name: range, flags: '5'}", 0),
        ("input_validator_flags: {name: range, flags: 2}", 2),
        ("input_validator_args: {range: [5]}", 0),
        ("input_validator_args: [5]", 2),
    ] {
        desk.write("p/data/testdata.yaml", settings);
        test_right(&desk).exits(code);
    }
}

#[test]
fn a_validator_works_among_its_own_files() {
    let desk = package(NEW);
    desk.write("p/input_validators/v/lists/words.txt", "3\n")
        .script(
            "p/input_validators/v/run",
            "cmp -s - lists/words.txt && exit 42",
        );
    test_right(&desk).exits(0);
}

#[test]
fn a_build_script_may_run_what_it_has_made() {
    let desk = package(NEW);
    let build = "set -e; cp /bin/echo maker; ./maker '#!/bin/sh' > run; ./maker 'exit 42' >> run; chmod +x run";
    desk.script("p/output_validator/build", build)
        .banrye("test cmd:true --problem p")
        .exits(0);
}

#[test]
fn a_submission_starts_at_its_entry_point() {
    if !has(&["python3"]) {
        return;
    }
    let desk = package(NEW);
    desk.write(
        "p/submissions/submissions.yaml",
        "accepted/{one,two}:\n  entrypoint: solve.py",
    );
    for (folder, entry) in [("one", "solve.py"), ("usual", "__main__.py")] {
        desk.write(
            &format!("p/submissions/accepted/{folder}/Aid.py"),
            "TWO = 2",
        )
        .write(
            &format!("p/submissions/accepted/{folder}/{entry}"),
            "import Aid\nprint(1, Aid.TWO)",
        );
    }
    let report = desk
        .banrye("test p/submissions/accepted --problem p --json")
        .exits(0)
        .json();
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "AC"]);
}

#[test]
fn domjudges_time_limit_is_read() {
    let desk = package("name: x");
    desk.write("p/domjudge-problem.ini", "name='x'\ntimelimit='0.05'\n")
        .script("loops", "while :; do :; done")
        .banrye("test ./loops --problem p")
        .exits(1)
        .prints("0.05 s");
    desk.write("p/domjudge-problem.ini", "\ntimelimit = soon");
    test_right(&desk)
        .exits(2)
        .warns("domjudge-problem.ini: line 2");
}

#[test]
fn a_settings_file_of_brackets_is_refused() {
    test_right(&package(&"[".repeat(100_000)))
        .exits(2)
        .warns("problem.yaml: ")
        .warns("line 1");
}

#[test]
fn a_missing_time_limit_is_derived_from_the_timed_submissions() {
    let desk = package("problem_format_version: 2025-09\nlimits: {time_resolution: 0.2}");
    desk.script("p/submissions/accepted/quick", "echo 1 2")
        .script("p/submissions/accepted/untimed", "while :; do :; done")
        .write(
            "p/submissions/submissions.yaml",
            "accepted/untimed:\n  use_for_time_limit: false",
        );
    desk.banrye("test p/submissions/accepted/untimed")
        .exits(1)
        .prints("more than 0.2 s");
}

#[test]
fn standard_error_counts_as_output() {
    let desk = package("problem_format_version: 2025-09\nlimits: {time_limit: 1, output: 1}");
    desk.script("noisy", "head -c 1100000 /dev/zero >&2; echo 1 2");
    desk.banrye("test ./noisy --problem p")
        .exits(1)
        .prints("OLE");
}

#[test]
fn an_audit_tests_the_validators() {
    let desk = package(NEW);
    desk.script("p/input_validators/v", "exit 42");
    for (group, output) in [
        ("invalid_input", ""),
        ("invalid_output", "1 2"),
        ("valid_output", "2"),
    ] {
        for (ending, text) in [("in", "3"), ("ans", "1 2"), ("out", output)] {
            desk.write(&format!("p/data/{group}/a.{ending}"), text);
        }
    }
    let report = desk.banrye("audit --problem p --json").exits(1).json();
    assert_eq!(report["failed_self_tests"].as_array().unwrap().len(), 3);
    desk.script("p/input_validators/v", "grep -q 3 && exit 42")
        .write("p/data/invalid_input/a.in", "4")
        .write("p/data/invalid_output/a.out", "2")
        .write("p/data/valid_output/a.out", "1  2");
    desk.banrye("audit --problem p").exits(0);
}
