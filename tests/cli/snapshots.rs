//! The main terminal reports, whole. `INSTA_UPDATE=always cargo test snapshots` accepts a change.

use crate::support::*;

fn assert_report(name: &str, arguments: &str) {
    let desk = Desk::new();
    desk.write("cases/chain.in", "3\n4 0 0\n2 4 2\n0 0 4\n")
        .write("cases/sample.in", SAMPLE);
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(r" +[\d.]+ ms +[\d.]+ MB", "  [time]  [memory]");
    settings.add_filter(r" +CPU +(memory|메모리)", "  CPU  $1");
    settings.add_filter(
        r"(?m)^(Slowest|Most memory): \d+ (\w+ of the \d+ \w+ limit), on index .*",
        "$1: [figure] $2, on [input]",
    );
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, desk.banrye(arguments).stdout));
}

#[test]
fn one_program_under_test() {
    assert_report("test", &format!("test {MERGES_TWICE} --cases cases"));
}

#[test]
fn a_table_of_programs() {
    assert_report(
        "class",
        &format!("test {CORRECT} {MERGES_TWICE} --cases cases"),
    );
}

#[test]
fn a_counterexample() {
    let arguments = format!("stress {MERGES_TWICE} --gen chains --seed 1");
    assert_report("stress", &arguments);
    assert_report("stress-ko", &format!("{arguments} --lang ko"));
}

#[test]
fn a_disagreement() {
    assert_report(
        "diff",
        &format!("diff {CORRECT} {MERGES_TWICE} --gen chains --seed 1"),
    );
}

#[test]
fn a_search_that_finds_nothing() {
    assert_report(
        "nothing",
        &format!("stress {CORRECT} --gen tiny --seed 1 --tests 20"),
    );
}

#[test]
fn an_explained_answer() {
    assert_report("solve", "solve sample/1.in --explain");
}
