//! `stress`, `diff` and `shrink`.

use rustix::process::Signal;

use crate::support::*;

fn side(report: &serde_json::Value) -> usize {
    report["counterexample"]["input"]
        .as_str()
        .unwrap()
        .lines()
        .count()
        - 1
}

#[test]
fn a_find_is_the_same_for_any_number_of_workers_and_on_replay() {
    let desk = Desk::new();
    let search = |jobs| {
        desk.banrye(&format!("stress solutions/wrong_answer/one_merge_per_line.rs --gen uniform --seed 5 --json -j {jobs}")).exits(1).json()
    };
    let report = search(1);
    assert_eq!(report, search(7));
    assert_eq!(
        report["tests"],
        report["counterexample"]["index"].as_u64().unwrap() + 1
    );
    assert_eq!(
        desk.shell(&format!("{} --json", report["replay"].as_str().unwrap()))
            .json(),
        report
    );
    assert_eq!(
        desk.read_all("counterexamples/12100", "input.txt"),
        [report["counterexample"]["input"].as_str().unwrap()]
    );
}

#[test]
fn a_replay_command_survives_any_file_name() {
    let desk = Desk::new();
    let name = "-a b&'c' $(x) [백준].rs";
    desk.write(name, desk.read(MERGES_TWICE));
    let report = desk
        .banrye(&format!(
            "stress --seed 1 --json -- {}",
            shlex::try_quote(name).unwrap()
        ))
        .exits(1)
        .json();
    assert_eq!(
        desk.shell(&format!("{} --json", report["replay"].as_str().unwrap()))
            .json()["counterexample"]["input"],
        report["counterexample"]["input"]
    );
}

#[test]
fn finding_nothing_claims_no_proof() {
    let desk = Desk::new();
    desk.banrye(&format!("stress {CORRECT} --tests 200"))
        .exits(0)
        .prints("200 inputs")
        .prints("not proof")
        .warns("seed: ");
    let report = desk
        .banrye("stress reference --for 0.05s --json")
        .exits(0)
        .json();
    assert!(report["counterexample"].is_null() && report["tests"].as_u64() > Some(0));
    assert!(!desk.path("counterexamples").exists());
}

#[test]
fn a_crash_a_timeout_and_a_compile_error_are_finds() {
    let desk = Desk::new();
    let verdict = |arguments: &str| {
        desk.banrye(&format!(
            "stress {arguments} --problem 12100 --seed 1 --json"
        ))
        .exits(1)
        .json()["counterexample"]["runs"][0]["verdict"]
            .clone()
    };
    assert_eq!(
        desk.write("broken.rs", "fn").on_sample("broken.rs")["verdict"],
        verdict("broken.rs")
    );
    assert!(!desk.path("counterexamples").exists());
    assert_eq!(verdict("solutions/run_time_error/sixteen_columns.rs"), "RE");
    desk.script("spin", "while :; do :; done");
    assert_eq!(verdict("./spin --time-limit 0.05"), "TLE");
}

#[test]
fn two_programs_with_one_mistake_get_a_warning_and_no_find() {
    Desk::new()
        .banrye(&format!(
            "diff {MERGES_TWICE} {MERGES_TWICE} --seed 1 --tests 30"
        ))
        .exits(0)
        .warns("same wrong answer")
        .prints("30 inputs");
}

#[test]
fn a_large_board_shrinks_until_no_tile_can_go() {
    let desk = Desk::new();
    let large = desk
        .banrye(&format!(
            "stress {MERGES_TWICE} --size 20 --seed 2 --no-shrink --json --save kept"
        ))
        .json();
    assert_eq!(side(&large), 20);
    desk.write("large", large["counterexample"]["input"].as_str().unwrap());
    let small = desk
        .banrye(&format!("shrink {MERGES_TWICE} large --json"))
        .exits(1)
        .json();
    assert!(side(&small) <= 4);
    assert_eq!(
        small["counterexample"]["diagnosis"][0]["id"],
        "merges-twice"
    );

    let words: Vec<_> = small["counterexample"]["input"]
        .as_str()
        .unwrap()
        .split_inclusive([' ', '\n'])
        .collect();
    for place in (1..words.len()).filter(|&place| words[place].trim() != "0") {
        let emptied = words[place].replace(words[place].trim(), "0");
        desk.write(
            &format!("fewer/{place}.in"),
            [&words[..place], &[&emptied], &words[place + 1..]]
                .concat()
                .concat(),
        );
    }
    desk.banrye(&format!("test {MERGES_TWICE} --cases fewer"))
        .exits(0);
    desk.banrye(&format!("shrink {MERGES_TWICE} sample/1.in"))
        .exits(0)
        .prints("nothing to shrink");
}

#[test]
fn ctrl_c_keeps_the_best_so_far() {
    if !available(cfg!(target_os = "linux"), "/proc") {
        return;
    }
    let desk = Desk::new();
    desk.script("slow", "read n; [ $n = 3 ] || sleep 600; echo 0");
    let running = desk.start("shrink ./slow sample/1.in --problem 12100 --time-limit 600 --json");
    wait_until("shrinking has begun", || {
        desk.processes()
            .iter()
            .any(|process| process.starts_with("sleep"))
    });
    let report = running.signal(Signal::INT).exits(130).json();
    assert_eq!(
        (side(&report), &report["counterexample"]["shrinking"]),
        (3, &"stopped".into())
    );
    assert!(desk.is_tidy() && desk.read_all("counterexamples", "input.txt").len() == 1);
}

#[test]
fn saving_a_find_leaves_the_users_files_alone() {
    let desk = Desk::new();
    let search = format!("stress {MERGES_TWICE} --seed 1 --save mine");
    desk.banrye(&search).exits(1);
    let input = format!("mine/{}", desk.files("mine").pop().unwrap());
    desk.write(&input, "my own").banrye(&search).exits(1);
    assert_eq!(
        (
            desk.read(&input).as_str(),
            desk.read_all("mine", "input.txt").len()
        ),
        ("my own", 2)
    );
    desk.write("file", "")
        .banrye(&format!("stress {MERGES_TWICE} --seed 1 --save file"))
        .exits(3)
        .prints("Mistake")
        .warns("file: cannot be written");
}

#[test]
fn a_replay_keeps_every_flag_that_affects_the_result() {
    let command =
        "stress 'cmd:echo 0' --cold --size 1 --time-limit 2 --seed 1 -j 1 --for 1m --json";
    assert_eq!(
        Desk::new().banrye(command).exits(1).json()["replay"],
        "banrye stress 'cmd:echo 0' --seed 1 --tests 1 --size 1 --time-limit 2 --cold"
    );
}

#[test]
fn with_no_reference_the_checker_says_whether_two_outputs_differ() {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "generators = ['gen']\nchecker = { kind = 'float', tolerance = 1e-6 }",
    )
    .script("p/gen", "echo $1");
    let diff = |other| {
        desk.banrye(&format!(
            "diff 'cmd:echo 52.0' 'cmd:echo {other}' --problem p --seed 1 --tests 3 --no-shrink"
        ))
    };
    diff("52.000000001").exits(0);
    diff("52.1").exits(1);
}
