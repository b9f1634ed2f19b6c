//! Each program in `solutions/` gets what its folder and its name state.

use crate::support::*;

fn judge_folder(folder: &str, verdict: &str) -> Vec<(String, serde_json::Value)> {
    let desk = Desk::new();
    let programs = desk
        .files(&format!("solutions/{folder}"))
        .into_iter()
        .filter(|file| can_run(file));
    let judged = programs.map(|file| {
        let report = desk
            .banrye(&format!("test solutions/{folder}/{file} --json"))
            .exits((verdict != "AC").into())
            .json();
        assert_eq!(report["programs"][0]["verdict"], verdict, "{file}");
        (file, report["programs"][0].clone())
    });
    judged.collect()
}

#[test]
#[ignore = "slow; CI runs it"]
fn accepted() {
    assert!(!judge_folder("accepted", "AC").is_empty());
}

#[test]
#[ignore = "slow; CI runs it"]
fn wrong_answers_are_named_by_their_mistake() {
    for (file, program) in judge_folder("wrong_answer", "WA") {
        let stem = file.split('.').next().unwrap().replace('_', "-");
        let expected = match stem.as_str() {
            "merges-far-end-right" => Some(("merges-far-end", "R")),
            "unlisted-never-opposite" => Some(("no-reverse", "UDLR")),
            unlisted if unlisted.starts_with("unlisted") => None,
            id => Some((id, "UDLR")),
        };
        let diagnosis = &program["failures"][0]["diagnosis"][0];
        assert_eq!(
            diagnosis["id"]
                .as_str()
                .zip(diagnosis["directions"].as_str()),
            expected,
            "{file}"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn other_failures() {
    let judged = [
        ("presentation_error", "PE"),
        ("run_time_error", "RE"),
        ("time_limit_exceeded", "TLE"),
    ]
    .map(|(folder, verdict)| judge_folder(folder, verdict).len());
    assert!(judged.iter().sum::<usize>() > 0);
}

#[test]
fn merging_twice_passes_the_sample_and_nothing_else() {
    let desk = Desk::new();
    assert_eq!(desk.on_sample(MERGES_TWICE)["verdict"], "AC");
    let shown = desk
        .banrye(&format!("test {MERGES_TWICE}"))
        .exits(1)
        .prints("too high")
        .prints("Mistake: merges-twice")
        .stdout;
    assert!(shown.lines().count() <= 50, "{shown}");
    let report = desk
        .banrye(&format!("diff {CORRECT} {MERGES_TWICE} --seed 3 --json"))
        .exits(1)
        .json();
    assert_eq!(
        each(&report["counterexample"]["runs"], "verdict"),
        ["AC", "WA"]
    );
    assert_eq!(
        each(&report["counterexample"]["diagnosis"], "id"),
        ["merges-twice"]
    );
}

#[test]
fn a_bound_that_is_wrong_only_at_the_first_move_is_caught() {
    if !has(&["g++"]) {
        return;
    }
    let (desk, program) = (
        Desk::new(),
        "solutions/wrong_answer/unlisted_linear_bound.cpp",
    );
    desk.banrye(&format!("test {program} --fail-fast"))
        .exits(1)
        .prints("bounds/times-32-");
    desk.banrye(&format!("stress {program} --seed 1 --tests 40 --no-shrink"))
        .exits(1)
        .prints("too low");
}

fn assert_transcript_is_real(page: &str) {
    if !has(&["python3"]) {
        return;
    }
    let text = std::fs::read_to_string(project(page)).unwrap();
    let (_, transcript) = text.split_once("```console\n$ banrye ").unwrap();
    let (transcript, _) = transcript.split_once("```").unwrap();
    let (command, shown) = transcript.split_once('\n').unwrap();
    assert_eq!(Desk::new().banrye(command).exits(1).stdout, shown);
}

#[test]
fn the_readme_shows_a_real_counterexample() {
    assert_transcript_is_real("README.md");
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_korean_readme_shows_a_real_counterexample() {
    assert_transcript_is_real("README.ko.md");
}
