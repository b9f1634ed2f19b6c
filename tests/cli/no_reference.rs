//! What a search can find with no answers: crashes, sanitizer reports and rejected outputs.

use serde_json::Value;

use crate::support::*;

const SEARCH: &str = "--problem p --seed 1 --tests 25";

fn desk(settings: &str) -> Desk {
    let desk = Desk::new();
    let format = r#"input_format = "n\n1 <= n <= 100000""#;
    desk.write("p/problem.toml", format!("{format}\n{settings}"))
        .write("p/cases/1.in", "2\n")
        .write("p/cases/1.out", "4\n");
    desk
}

#[test]
fn it_says_that_it_compared_no_answers_and_ends_with_the_hardest_inputs() {
    let desk = desk("time_limit = 3\nmemory_limit = 300");
    desk.script("four", "echo 4");
    desk.banrye(&format!("stress four {SEARCH} --csv r.csv"))
        .exits(0)
        .prints("compared no answers")
        .prints("ms of the 3000 ms limit, on ")
        .prints("MB of the 300 MB limit, on ");
    assert!(!desk.read("r.csv").contains(",AC,"));
}

#[test]
fn a_crash_is_found_and_shrunk() {
    let desk = desk("");
    desk.script("crash", "read n; [ $n -lt 3 ] && echo 4");
    let report = desk
        .banrye(&format!("stress crash {SEARCH} --json"))
        .exits(1)
        .json();
    let found = &report["counterexample"];
    assert_eq!(found["expected"], Value::Null);
    assert_eq!(found["input"].as_str().unwrap().len(), 2);
    assert_eq!(found["runs"][0]["verdict"], "RE");
}

#[test]
fn an_overflow_is_found_by_the_sanitizers() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = desk("");
    let source = "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", n * n);\n}\n";
    desk.write("a.c", source);
    desk.banrye(&format!("stress a.c {SEARCH} --no-shrink"))
        .exits(1)
        .prints("a.c: RE")
        .prints("\na.c:5: ");
}

#[test]
fn an_output_that_the_checker_rejects_is_wrong() {
    let desk = desk("checker = 'check'");
    // Like most checkers, it reads the answer first.
    let check = "read n < $1; read out < $2; read answer < $3\n[ $answer = $((n * n)) ] || exit 3\n[ $out = $answer ]";
    desk.script("p/check", check)
        .script("four", "echo 4")
        .script("square", "read n; echo $((n * n))");
    desk.banrye(&format!("stress square {SEARCH}")).exits(0);
    desk.banrye(&format!("stress four {SEARCH}"))
        .exits(1)
        .prints("four: WA");
    desk.script("p/check", "exit 1");
    desk.banrye(&format!("stress square {SEARCH}")).exits(3);
}
