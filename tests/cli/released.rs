//! What a release stored or offered must keep working. Its files are in `tests/released`.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::*;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy("tests/released/0.1.0", ".");
    desk
}

/// Fails unless `now` has every member that `then` has, at any depth and with the same type.
fn assert_has_members(then: &Value, now: &Value, path: &str) {
    assert_eq!(
        std::mem::discriminant(then),
        std::mem::discriminant(now),
        "{path} was {then}, and is now {now}"
    );
    match then {
        Value::Object(members) => {
            for (key, value) in members {
                assert_has_members(value, &now[key], &format!("{path}.{key}"));
            }
        }
        Value::Array(items) => {
            for (then, now) in items.iter().zip(now.as_array().unwrap()) {
                assert_has_members(then, now, &format!("{path}[]"));
            }
        }
        _ => {}
    }
}

#[test]
fn saved_boards_are_still_run() {
    if !has(&["python3"]) {
        return;
    }
    let report = desk()
        .banrye("test reference wrong.py --fail-fast --json")
        .exits(1)
        .json();
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "WA"]);
    assert_eq!(
        each(&report["programs"][0]["cases"], "name")[..2],
        ["counterexamples/0001-4bd0fd", "counterexamples/0002-be80a7"]
    );
}

#[test]
fn a_problem_folder_still_opens_with_its_saved_case() {
    if !has(&["python3"]) {
        return;
    }
    let outcome = desk().banrye("test pair/reference.py --problem pair --json");
    let report = outcome.exits(0).json();
    assert_eq!(each(&report["programs"][0]["cases"], "verdict"), ["AC"; 3]);
}

#[test]
fn shard_reports_still_merge() {
    let desk = desk();
    desk.banrye("merge search-1.json search-2.json")
        .exits(1)
        .prints("merges-twice");
    desk.banrye("merge class-1.json class-2.json")
        .exits(1)
        .prints("1 accepted, 1 failed");
}

#[test]
fn reports_keep_their_members() {
    if !has(&["python3"]) {
        return;
    }
    let desk = desk();
    for (file, command) in [
        (
            "test.json",
            "test right.py wrong.py --cases counterexamples/12100",
        ),
        ("stress.json", "stress wrong.py --seed 1 --tests 100"),
        (
            "pair.json",
            "stress pair/solutions/wrong_answer/same_entry_twice.py --seed 1 --tests 100 --problem pair",
        ),
    ] {
        let then = serde_json::from_str(&desk.read(file)).unwrap();
        let now = desk.banrye(&format!("{command} --json")).exits(1).json();
        assert_has_members(&then, &now, file);
    }
}

#[test]
fn a_languages_file_still_loads() {
    if !has(&["python3"]) {
        return;
    }
    let desk = desk();
    desk.write("a.script", desk.read("right.py"));
    assert_eq!(
        desk.on_sample("a.script --languages languages.toml")["verdict"],
        "AC"
    );
}

#[test]
fn every_command_keeps_its_flags() {
    let desk = desk();
    for line in desk.read("flags.tsv").lines() {
        let (command, flags) = line.split_once('\t').unwrap();
        let help = desk.banrye(&format!("{command} --help")).exits(0).stdout;
        for flag in flags.split_whitespace() {
            assert!(
                help.split_whitespace().any(|word| word == flag),
                "{command} {flag}"
            );
        }
    }
}

#[test]
fn named_generators_keep_their_boards() {
    let desk = desk();
    for line in desk.read("generated.tsv").lines() {
        let [problem, name, hash] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        let command = format!("gen --problem {problem} --gen {name} --seed 5 --count 40");
        let digest = Sha256::digest(desk.banrye(&command).exits(0).stdout);
        let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        // Only the mix may change between releases.
        assert!(name == "mix" || digest.starts_with(hash), "{command}");
    }
}
