//! The problem's own programs are doubted before the user's, and a pass says what was checked.

use serde_json::json;

use crate::support::*;

const DOUBLES: &str = "read n; echo $((n * 2))";
const WRONG_ON_THREE: &str = "read n; [ $n = 3 ] && n=0; echo $((n * 2))";

/// A testcase.ac folder `p` with no cases, whose inputs are the numbers from 1 to 5.
fn desk(reference: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/metadata.yaml", "timeLimitMs: 2000\n")
        .script("p/correct_a", reference)
        .script("p/generator", "echo $(($1 % 5 + 1))")
        .script("p/validator", "read n; [ $n -ge 1 ] && [ $n -le 9 ]")
        .script("right", DOUBLES)
        .script("wrong", WRONG_ON_THREE);
    desk
}

const SEARCH: &str = "--problem p --seed 1 --tests 15";

#[test]
fn an_input_on_which_the_references_disagree_accuses_nobody() {
    let desk = desk(WRONG_ON_THREE);
    desk.script("p/correct_b", DOUBLES);
    let outcome = desk
        .banrye(&format!("stress right {SEARCH} --json"))
        .exits(0);
    let report = outcome
        .warns("correct_a answers \"0\", and correct_b answers \"6\"")
        .json();
    let skipped = report["skipped"]["references-disagree"].as_u64().unwrap();
    assert_eq!(report["tests"], 15 - skipped);
    assert!(!desk.path("counterexamples").exists());
}

#[test]
fn a_report_says_whose_answer_is_expected() {
    let desk = desk(DOUBLES);
    desk.banrye(&format!("stress wrong {SEARCH}"))
        .exits(1)
        .prints("the reference correct_a. No second source confirms it.");
    desk.script("p/correct_b", DOUBLES);
    let report = desk
        .banrye(&format!("stress wrong {SEARCH} --json"))
        .exits(1)
        .json();
    assert_eq!(
        report["counterexample"]["expected_from"],
        json!({"program": "correct_a", "confirmed_by": ["correct_b"]})
    );
}

#[test]
fn an_accepted_solution_is_no_witness_for_itself() {
    let desk = desk(DOUBLES);
    desk.script("p/correct_b", WRONG_ON_THREE);
    desk.banrye(&format!("stress p/correct_b {SEARCH}"))
        .exits(1);
}

#[test]
fn a_generator_that_fails_now_and_then_costs_only_those_inputs() {
    for (fault, cause) in [
        ("echo 0", "the input was invalid"),
        ("exit 1", "the generator failed"),
    ] {
        let desk = desk(DOUBLES);
        let generator =
            |when| format!("if [ $(($1 % 5)) {when} 0 ]; then {fault}; else echo $(($1 % 5)); fi");
        desk.script("p/generator", &generator("="));
        let outcome = desk
            .banrye(&format!("stress right {SEARCH}"))
            .exits(0)
            .prints(cause);
        assert_eq!(outcome.stderr.matches("are skipped").count(), 1);
        // `gen` replaces an invalid input, but a crash is for the generator's author to see.
        let inputs = desk.banrye("gen --problem p --seed 1 --count 15");
        let valid = inputs.stdout.lines().filter(|line| *line != "0").count();
        assert_eq!(
            (inputs.code == Some(0), valid == 15),
            (fault == "echo 0", fault == "echo 0")
        );
        desk.script(
            "p/generator",
            &generator("!=").replace("echo $(($1 % 5))", "echo 1"),
        );
        desk.banrye(&format!("stress right {SEARCH}"))
            .exits(3)
            .warns("of 15 inputs were skipped");
    }
}

#[test]
fn shards_are_weighed_together() {
    let desk = desk(DOUBLES);
    desk.script(
        "p/generator",
        "if [ $(($1 % 5)) = 0 ]; then echo 1; else echo 0; fi",
    );
    for part in 1..=2 {
        let shard = desk.banrye(&format!("stress right {SEARCH} --shard {part}/2 --json"));
        desk.write(&format!("{part}.json"), shard.stdout);
    }
    desk.banrye("merge 1.json 2.json")
        .exits(3)
        .warns("of 15 inputs were skipped");
}

#[test]
fn a_search_tries_the_problems_own_cases() {
    let desk = desk(DOUBLES);
    desk.write("p/rare.in", "9\n")
        .script("wrong", "read n; [ $n = 9 ] && n=0; echo $((n * 2))");
    let report = desk
        .banrye(&format!("stress wrong {SEARCH} --json"))
        .exits(1)
        .json();
    assert_eq!(report["counterexample"]["case"], "rare.in");
    assert_eq!(report["counterexample"]["input"], "9\n");
    desk.shell(report["replay"].as_str().unwrap())
        .exits(1)
        .prints("own case rare.in");
}

#[test]
fn a_case_of_a_length_that_it_never_states_makes_no_search_blame_a_timeout() {
    let desk = desk(DOUBLES);
    desk.script("p/validator", "true").script(
        "slow",
        "read n; read more && while :; do :; done; echo $((n * 2))",
    );
    let command =
        "stress slow --problem p --seed 1 --tests 2 --time-limit 0.1 --no-shrink --no-explain";
    desk.write("p/long.in", "1\n".repeat(2000));
    desk.banrye(command)
        .exits(0)
        .warns("does not count in a search");
    desk.write("p/long.in", "2000\n".repeat(2001));
    desk.banrye(command).exits(1).prints("TLE");
}

#[test]
fn a_problem_with_no_cases_is_judged_on_generated_ones() {
    let outcome = desk(DOUBLES).banrye("test right wrong --problem p --json");
    let report = outcome
        .exits(1)
        .warns("judged on 64 generated inputs")
        .json();
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "WA"]);
}

#[test]
fn a_problem_with_no_input_is_searched_in_one_run() {
    let desk = desk("echo hello");
    desk.write("p/metadata.yaml", "outputOnly: true\n")
        .script("right", "echo hello");
    desk.banrye("stress right --problem p")
        .exits(0)
        .prints("in 1 input ");
    desk.banrye("stress wrong --problem p").exits(1);
}

#[test]
fn a_stated_comparison_gets_no_advice_to_loosen_it() {
    let desk = desk("echo 0.5");
    desk.script("wrong", "echo 0.504");
    let outcome = desk.banrye(&format!("stress wrong {SEARCH}")).exits(1);
    assert!(
        !outcome.stdout.contains("--tolerance"),
        "{}",
        outcome.stdout
    );
}

/// A folder with one sample, and nothing that vouches for any other input.
fn samples_desk() -> Desk {
    let desk = Desk::new();
    desk.write("a/1.in", "3\n5 1 7\n").write("a/1.out", "5\n");
    desk
}

#[test]
fn every_report_leads_with_the_doubt_about_an_input() {
    let desk = samples_desk();
    desk.script("a/first", "read n; read a rest; echo $a")
        .script("a/five", "echo 5");
    let flags = "--seed 1 --tests 30 --csv r.csv --html r.html --junit r.xml";
    let outcome = desk
        .banrye(&format!("stress a/five --reference a/first {flags}"))
        .exits(1);
    let doubt = "The two programs differ on an input that may be invalid";
    assert!(outcome.stdout.starts_with(doubt), "{}", outcome.stdout);
    for report in [outcome.stdout, desk.read("r.csv"), desk.read("r.xml")] {
        assert!(report.contains(doubt) && !report.contains("WA"), "{report}");
    }
    assert!(desk.read("r.html").contains(&format!("<h2>{doubt}")));
}

#[test]
fn a_reference_that_fails_on_most_inputs_gives_no_pass() {
    let desk = samples_desk();
    desk.script(
        "a/narrow",
        "read n; read all; [ \"$all\" = '5 1 7' ] && echo 5",
    )
    .script("a/five", "echo 5");
    desk.banrye("stress a/five --reference a/narrow --seed 1 --tests 20")
        .exits(3)
        .warns("since the reference failed");
}

#[test]
fn two_programs_that_both_fail_the_sample_do_not_pass() {
    let desk = samples_desk();
    desk.script("a/one", "true").script("a/two", "true");
    desk.banrye("diff a/one a/two --seed 1 --tests 5")
        .exits(1)
        .prints("a/one: WA")
        .prints("a/two: WA");
}
