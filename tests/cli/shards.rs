//! `--shard` and `merge`.

use crate::support::*;

fn shard(desk: &Desk, arguments: &str, of: usize) {
    for part in 1..=of {
        desk.write(
            &format!("{part}.json"),
            desk.banrye(&format!("{arguments} --shard {part}/{of} --json"))
                .stdout,
        );
    }
}

#[test]
fn merged_searches_equal_a_single_run() {
    let desk = Desk::new();
    let wrong = "solutions/wrong_answer/one_merge_per_line.rs";
    for command in [
        format!("stress {wrong} --gen sparse"),
        format!("stress {CORRECT}"),
        format!("diff {wrong} {CORRECT} --gen uniform"),
        format!("diff {wrong} {wrong}"),
    ] {
        let arguments = format!("{command} --seed 8 --tests 100");
        let single = desk.banrye(&format!("{arguments} --json"));
        shard(&desk, &arguments, 3);
        let merged = desk.banrye("merge 3.json 1.json 2.json --json");
        assert_eq!(
            (merged.code, merged.json()),
            (single.code, single.json()),
            "{command}"
        );
    }
}

#[test]
fn a_merged_class_keeps_its_order() {
    let desk = Desk::new();
    for number in 1..=5 {
        desk.script(&format!("class/{number}"), &format!("echo {}", 1 << number));
    }
    for of in [2, 6] {
        shard(&desk, "test class --cases sample", of);
        let programs = &desk.shell("banrye merge *.json --json").exits(1).json()["programs"];
        assert_eq!(
            each(programs, "program"),
            ["class/1", "class/2", "class/3", "class/4", "class/5"]
        );
        assert_eq!(each(programs, "verdict"), ["WA", "WA", "WA", "AC", "WA"]);
    }
}

#[test]
fn only_the_whole_of_one_run_is_merged() {
    let desk = Desk::new();
    let second = |arguments: &str| {
        desk.banrye(&format!("stress ./12100 --shard 2/2 --json {arguments}"))
            .stdout
    };
    shard(
        desk.script("12100", "echo 0"),
        "stress ./12100 --seed 1 --tests 4",
        2,
    );
    let own = desk.read("2.json");
    desk.banrye("merge 1.json")
        .exits(2)
        .warns("missing shards: 2/2");
    for (text, cause) in [
        (desk.read("1.json"), "given twice"),
        (second("--seed 2 --tests 4"), "differ in seed"),
        (second("--seed 1 --tests 6"), "differ in tests"),
        (second("--seed 1 --tests 4 --size 2"), "differ in generator"),
        (
            second("--seed 1 --tests 4 --problem 12094"),
            "differ in problem",
        ),
        (
            own.replace(env!("CARGO_PKG_VERSION"), "9.9.9"),
            "differ in version",
        ),
        (own.replacen('{', "{\"interrupted\":true,", 1), "incomplete"),
        (own[..own.len() / 2].to_owned(), "not a whole report"),
        (
            desk.script("12100", "echo 1")
                .banrye("stress ./12100 --seed 1 --tests 4 --shard 2/2 --json")
                .stdout,
            "differ in programs",
        ),
    ] {
        desk.write("other.json", text)
            .banrye("merge 1.json other.json")
            .exits(2)
            .warns(cause);
    }
    desk.banrye("stress ./12100 --shard 1/2 --seed 1")
        .exits(2)
        .warns("--tests");
}
