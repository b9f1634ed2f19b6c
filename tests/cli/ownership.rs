//! Whose a saved case is, and that whatever is saved can be run again.

use crate::support::*;

const ADD: &str = "read a b; echo $((a + b))";

/// Two problems called `a`: one adds and has a reference, and one multiplies and has only a case.
fn two_problems() -> Desk {
    let desk = Desk::new();
    desk.write(
        "week1/a/problem.toml",
        "reference = 'add'\ngenerators = ['gen']",
    )
    .script("week1/a/add", ADD)
    .script("week1/a/gen", "echo 3 $(($1 % 5 + 4))")
    .write("week2/a/problem.toml", "")
    .write("week2/a/cases/1.in", "2 3\n")
    .write("week2/a/cases/1.ans", "6\n")
    .script("zero", "echo 0")
    .script("multiply", "read a b; echo $((a * b))");
    desk
}

/// Of the cases that are stored, and not generated.
fn verdicts(desk: &Desk, arguments: &str, code: i32) -> Vec<String> {
    let report = desk
        .banrye(&format!("test {arguments} --json"))
        .exits(code)
        .json();
    let cases = &report["programs"][0]["cases"];
    let named = each(cases, "name").into_iter().zip(each(cases, "verdict"));
    named
        .filter(|(name, _)| !name.starts_with("generated/"))
        .map(|(_, verdict)| verdict)
        .collect()
}

#[test]
fn a_saved_case_is_run_only_for_its_own_problem() {
    let desk = two_problems();
    desk.banrye("stress ./zero --problem week1/a --seed 1 --no-shrink")
        .exits(1);
    assert_eq!(verdicts(&desk, "./multiply --problem week2/a", 0), ["AC"]);
    assert_eq!(
        verdicts(&desk, "./zero --problem ./week2/../week1/a/", 1),
        ["WA"]
    );
}

#[test]
fn a_case_of_the_first_release_is_known_by_its_command() {
    let desk = two_problems();
    desk.write("counterexamples/a/1/input.txt", "3 4\n")
        .write("counterexamples/a/1/expected.txt", "7\n")
        .write(
            "counterexamples/a/1/case.toml",
            "command = 'banrye stress x --seed 1 --problem week1/a'",
        );
    assert_eq!(verdicts(&desk, "./multiply --problem week2/a", 0), ["AC"]);
    assert_eq!(verdicts(&desk, "./zero --problem week1/a", 1), ["WA"]);
}

#[test]
fn after_a_move_only_a_reference_can_claim_a_case() {
    let desk = two_problems();
    desk.banrye("stress ./zero --problem week1/a --seed 1 --no-shrink")
        .exits(1);
    desk.shell("mv week1 old").exits(0);
    assert_eq!(verdicts(&desk, "./multiply --problem week2/a", 0), ["AC"]);
    assert_eq!(verdicts(&desk, "./zero --problem old/a", 1), ["WA"]);
}

#[test]
fn a_folder_named_after_a_built_in_problem_is_another_problem() {
    let desk = two_problems();
    desk.shell("mv week1/a week1/12100").exits(0);
    desk.banrye("stress ./zero --problem week1/12100 --seed 1 --no-shrink")
        .exits(1);
    desk.banrye("test reference --problem 12100").exits(0);
}

#[test]
fn a_disagreement_with_no_reference_is_run_again_but_does_not_count() {
    let desk = two_problems();
    desk.write("week2/a/problem.toml", "generators = ['../../week1/a/gen']");
    desk.banrye("diff ./zero ./multiply --problem week2/a --seed 1 --no-shrink")
        .exits(1);
    desk.banrye("test ./multiply --problem week2/a")
        .exits(0)
        .prints("no answer to compare with")
        .prints("1 of 1");
    desk.script("crash", "read a b; [ $a = 2 ] && echo 6");
    assert_eq!(
        verdicts(&desk, "./crash --problem week2/a", 1),
        ["RE", "AC"]
    );
}

#[test]
fn bytes_that_are_not_utf8_survive_a_merge_and_a_replay() {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'right'\ngenerators = ['gen']",
    )
    .script("p/right", r"printf '\376\n'")
    .script("p/gen", r"printf '\377%s\n' $1")
    .script("zero", "echo 0");
    let search = r#"mv zero "$(printf 'z\377')"; banrye stress ./z* --problem p --seed 1 --tests 1 --no-shrink --shard 1/1 --save other --json > 1.json"#;
    desk.shell(search).exits(1);
    let report = desk.banrye("merge 1.json --json").exits(1).json();
    desk.shell("cmp other/*/input.txt counterexamples/p/*/input.txt && cmp other/*/expected.txt counterexamples/p/*/expected.txt").exits(0);
    desk.shell(report["replay"].as_str().unwrap())
        .exits(1)
        .prints("Counterexample");
}

#[test]
fn an_answer_under_another_name_is_pointed_out() {
    let desk = Desk::new();
    desk.write("c/1/input.txt", SAMPLE)
        .write("c/1/output.txt", "16");
    desk.banrye("test reference --cases c")
        .exits(0)
        .warns("output.txt is not read");
}

#[test]
fn a_saved_case_counts_once_its_input_is_vouched_for_and_answered() {
    let desk = Desk::new();
    desk.write("p/problem.toml", "")
        .write("p/cases/1.in", "2 2\n")
        .write("p/cases/1.ans", "4\n")
        .script("add", ADD)
        .script("multiply", "read a b; echo $((a * b))");
    desk.banrye("diff ./add ./multiply --problem p --seed 1 --no-shrink")
        .exits(1);
    let [input] = &desk.read_all("counterexamples", "input.txt")[..] else {
        panic!("not one case")
    };
    desk.write("found.txt", input);
    assert_eq!(verdicts(&desk, "./multiply --problem p", 0), ["AC"]);

    let with_reference = "--problem p --reference ./add";
    desk.banrye(&format!("shrink ./multiply found.txt {with_reference}"))
        .exits(1);
    assert_eq!(
        verdicts(&desk, &format!("./multiply {with_reference}"), 0),
        ["AC"]
    );

    desk.banrye(&format!("add found.txt {with_reference}"))
        .prints("already there");
    assert_eq!(verdicts(&desk, "./multiply --problem p", 1), ["WA", "AC"]);
}
