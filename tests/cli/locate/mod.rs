//! The line at which a program of any problem fails, and `run`. A faulty line is marked `HERE`.

mod memory;
mod run;
mod time;

use serde_json::Value;

use crate::support::{Desk, can_run};

const C_HEAD: &str = "#include <stdio.h>\n#include <stdlib.h>\n";

/// The locations for a program that is given 5 and should print 5.
fn locations(name: &str, text: &str, flags: &str) -> Value {
    let desk = Desk::new();
    desk.write(name, text)
        .write("p/problem.toml", "")
        .write("p/cases/1.in", "5\n")
        .write("p/cases/1.out", "5\n");
    let report = desk
        .banrye(&format!("test {name} --problem p --json {flags}"))
        .exits(1)
        .json();
    report["programs"][0]["failures"][0]["runs"][0]["locations"].clone()
}

#[track_caller]
fn assert_found(name: &str, text: &str, flags: &str, kind: &str, words: &str) {
    if !can_run(name) {
        return;
    }
    let line = text.lines().position(|line| line.contains("HERE")).unwrap() + 1;
    let found = locations(name, text, flags);
    assert!(
        found[0]["kind"] == kind && found[0]["line"] == line,
        "{text}\n{found}"
    );
    assert!(
        found[0]["message"].as_str().unwrap().contains(words),
        "{found}"
    );
}

fn c_main(body: &str) -> String {
    format!("{C_HEAD}int main(void) {{\nint n; scanf(\"%d\", &n);\n{body}\nreturn 0; }}\n")
}
