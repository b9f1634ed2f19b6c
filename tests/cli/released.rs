//! What a release stored or offered must keep working. Its files are in `tests/released`.

use std::collections::BTreeSet;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::*;

const RELEASES: [&str; 2] = ["0.1.0", "0.2.0"];

fn desk(release: &str) -> Desk {
    let desk = Desk::new();
    desk.copy(&format!("tests/released/{release}"), ".");
    desk
}

fn desks() -> [Desk; RELEASES.len()] {
    RELEASES.map(desk)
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
    for desk in desks() {
        let outcome = desk.banrye("test reference wrong.py --fail-fast --json");
        let report = outcome.exits(1).json();
        assert_eq!(each(&report["programs"], "verdict"), ["AC", "WA"]);
        let mut saved = desk.files("counterexamples/12100");
        saved.retain(|file| file.ends_with("/input.txt"));
        let saved = saved
            .iter()
            .map(|file| format!("counterexamples/{}", file.replace("/input.txt", "")));
        assert_eq!(
            each(&report["programs"][0]["cases"], "name")[..2],
            Vec::from_iter(saved)
        );
    }
}

#[test]
fn a_problem_folder_still_opens_with_its_saved_case() {
    if !has(&["python3"]) {
        return;
    }
    for desk in desks() {
        let outcome = desk.banrye("test pair/reference.py --problem pair --json");
        let report = outcome.exits(0).json();
        assert_eq!(each(&report["programs"][0]["cases"], "verdict"), ["AC"; 3]);
    }
}

#[test]
fn a_stated_format_still_loads() {
    if !has(&["python3"]) {
        return;
    }
    let command = "test stated/largest.py stated/never_negative.py --problem stated --json";
    let report = desk("0.2.0").banrye(command).exits(1).json();
    assert_eq!(each(&report["programs"], "verdict"), ["AC", "WA"]);
    assert_eq!(each(&report["programs"][0]["cases"], "verdict"), ["AC"; 2]);
}

#[test]
fn a_saved_unvalidated_case_is_named_and_does_not_count() {
    if !has(&["python3"]) {
        return;
    }
    desk("0.2.0")
        .shell("cd loose && banrye test a.py --reference brute.py")
        .exits(0)
        .prints("it fails counterexamples/0001-16b787");
}

#[test]
fn shard_reports_still_merge() {
    for desk in desks() {
        desk.banrye("merge search-1.json search-2.json")
            .exits(1)
            .prints("merges-twice");
        desk.banrye("merge class-1.json class-2.json")
            .exits(1)
            .prints("1 accepted, 1 failed");
    }
}

#[test]
fn reports_keep_their_members() {
    if !has(&["python3"]) {
        return;
    }
    let desk = desk("0.2.0");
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
        (
            "stated.json",
            "stress stated/never_negative.py --seed 1 --tests 100 --problem stated",
        ),
    ] {
        let now = desk.banrye(&format!("{command} --json")).exits(1).json();
        for release in RELEASES {
            if let Ok(then) = std::fs::read(project(&format!("tests/released/{release}/{file}"))) {
                assert_has_members(&serde_json::from_slice(&then).unwrap(), &now, file);
            }
        }
    }
}

#[test]
fn a_languages_file_still_loads() {
    if !has(&["python3"]) {
        return;
    }
    for desk in desks() {
        desk.write("a.script", desk.read("right.py"));
        assert_eq!(
            desk.on_sample("a.script --languages languages.toml")["verdict"],
            "AC"
        );
    }
}

#[test]
fn every_command_keeps_its_flags() {
    for desk in desks() {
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
}

#[test]
fn named_generators_keep_their_boards() {
    let lines = BTreeSet::from_iter(
        desks()
            .map(|desk| desk.read("generated.tsv"))
            .concat()
            .lines()
            .map(str::to_owned),
    );
    let desk = Desk::new();
    for line in lines {
        let [problem, name, hash] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        let command = format!("gen --problem {problem} --gen {name} --seed 5 --count 40");
        let digest = hex::encode(Sha256::digest(desk.banrye(&command).exits(0).stdout));
        // Only the mix may change between releases.
        assert!(name == "mix" || digest.starts_with(hash), "{command}");
    }
}
