//! Shrinking, generating and growing through an input's format.

use serde_json::Value;

use crate::support::*;

const SUM: &str = "read n; read line; s=0; for a in $line; do s=$((s + a)); done; echo $s";

/// A problem with one sample and no generator. Its validator allows 300 numbers up to 10^9.
fn summing() -> Desk {
    let desk = Desk::new();
    let validator =
        "read n; read line; set -- $line; [ $n = $# -a $n -ge 1 -a $n -le 300 ] || exit 1
        for a; do [ $a -ge 1 -a $a -le 1000000000 ] || exit 1; done";
    desk.write("sample.in", "4\n1 2 3 4\n")
        .write("sample.out", "10\n")
        .script("right", SUM)
        .script("validator", validator);
    desk
}

fn counterexample(desk: &Desk, arguments: &str) -> Value {
    let arguments = format!("{arguments} --reference ./right --validator ./validator --json");
    desk.banrye(&arguments).exits(1).json()["counterexample"].clone()
}

#[test]
fn a_validator_alone_leads_to_the_limit_of_a_short_array() {
    let desk = summing();
    desk.script("short", &format!("{SUM}; [ $n -lt 300 ]"));
    let search = "stress ./short --seed 1 --tests 40 --no-shrink";
    let found = counterexample(&desk, &format!("{search} -j 1"));
    assert!(found["input"].as_str().unwrap().starts_with("300\n"));
    assert_ne!(found["validated"], false);
    assert_eq!(counterexample(&desk, &format!("{search} -j 3")), found);
}

#[test]
fn a_long_input_shrinks_with_its_count_in_step() {
    let desk = summing();
    let values: Vec<_> = (0..300)
        .map(|place| (place * 37 % 300 + 5).to_string())
        .collect();
    desk.write("long.txt", format!("300\n{}\n", values.join(" ")))
        .script("wrong", &SUM.replace("s + a", "s + (a == 77 ? 0 : a)"));
    assert_eq!(
        counterexample(&desk, "shrink ./wrong long.txt")["input"],
        "1\n77\n"
    );
}

#[test]
fn a_stated_format_generates_with_no_sample() {
    let desk = Desk::new();
    let format = "n\nrepeat n\n  s{3}\nend\n2 <= n <= 2\ns in [.#S]\nonce s S";
    desk.write("problem.toml", format!("input_format = '''\n{format}\n'''"))
        .banrye("gen --seed 1 --count 10 --out cases")
        .exits(0);
    let inputs = desk.read_all("cases", "input.txt");
    assert!(inputs.len() > 5);
    for input in inputs {
        let widths: Vec<_> = input.lines().map(str::len).collect();
        assert_eq!((widths, input.matches('S').count()), (vec![1, 3, 3], 1));
    }
}

#[test]
fn every_format_in_the_manual_generates() {
    let manual = std::fs::read_to_string(project("docs/input-format.md")).unwrap();
    let examples: Vec<_> = manual.split("```toml\n").skip(1).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        Desk::new()
            .write("problem.toml", example.split("```").next().unwrap())
            .banrye("gen --seed 1 --count 3")
            .exits(0);
    }
}

#[test]
fn a_search_says_when_its_samples_leave_few_inputs() {
    let desk = Desk::new();
    desk.script("right", "read a b; echo $((a + b))");
    let search = "stress ./right --reference ./right --seed 1 --tests 40";
    let warns = |sample: &str| {
        let outcome = desk.write("sample.in", sample).banrye(search).exits(0);
        outcome.stderr.contains("different inputs")
    };
    assert!(warns("1 2\n"));
    assert!(!warns("300 700\n"));
}

#[test]
fn a_timeout_counts_unless_an_accepted_solution_has_one_too() {
    let desk = summing();
    let slow = format!("{SUM}; [ $n -lt 300 ] || while :; do :; done");
    let search = "stress ./slow --time-limit 0.3 --seed 1 --tests 26 --no-shrink";
    for (reference, exit_code) in [("solutions/accepted/slow", 0), ("slow", 1)] {
        let settings =
            format!("reference = '{reference}'\nvalidator = 'validator'\ntime_limit = 0.3");
        desk.script(reference, &slow)
            .script("slow", &slow)
            .write("problem.toml", settings);
        desk.banrye(search).exits(exit_code);
    }
}

#[test]
fn a_format_is_printed_only_on_request_and_promises_nothing_when_pasted() {
    let desk = summing();
    desk.script("wrong", &SUM.replace("s + a", "s + (a == 3 ? 0 : a)"));
    let search = "stress ./wrong --reference ./right --seed 1 --tests 40 --json";
    assert!(!desk.banrye(search).exits(1).stderr.contains("a[n]"));

    let listed = desk.banrye("gen --list").exits(0).stdout;
    desk.write("sample.in", "2\n1 2\n")
        .write("sample.out", "3\n")
        .write("problem.toml", &listed);
    assert_eq!(
        desk.banrye(search).exits(1).json()["counterexample"]["validated"],
        false
    );
    desk.write("problem.toml", listed.replace("\nunverified\n", "\n"));
    assert_ne!(
        desk.banrye(search).exits(1).json()["counterexample"]["validated"],
        false
    );
}

#[test]
fn the_largest_inputs_need_known_limits() {
    let desk = summing();
    desk.banrye("gen --gen largest --reference ./right")
        .exits(2)
        .warns("limits are not known");
    desk.banrye("stress ./right --reference ./right --seed 1 --tests 26")
        .exits(0)
        .prints("limits are not known");
    desk.write(
        "problem.toml",
        "input_format = '''\nn\na[n]\n1 <= n <= 200\n1 <= a <= 9\n'''",
    );
    let inputs = desk
        .banrye("gen --gen largest --count 12 --seed 1 --json")
        .exits(0)
        .json();
    let mut inputs = inputs["inputs"].as_array().unwrap().iter();
    assert!(inputs.all(|input| input.as_str().unwrap().starts_with("200\n")));
    desk.script("short", &format!("{SUM}; [ $n -lt 200 ]"))
        .banrye("stress ./short --gen largest --seed 1 --tests 1 --no-shrink")
        .exits(1);
}

#[test]
fn an_input_that_the_reference_reads_past_blames_nobody() {
    // A value of 2 is followed by one more line, which the sample does not show.
    let desk = Desk::new();
    desk.write("sample.in", "1 3 1\n")
        .write("sample.out", "1\n")
        .script("right", "read a b c; [ $b != 2 ] || read a; echo $a")
        .script(
            "other",
            "read a b c; [ $b != 2 ] || { read a; a=$((a)); }; echo $a",
        )
        .write(
            "problem.toml",
            "input_format = '''\na b c\n1 <= a, b, c <= 4\nunverified\n'''",
        );
    desk.banrye("stress ./other --reference ./right --seed 1 --tests 60")
        .exits(0)
        .prints("the input was invalid");
}
